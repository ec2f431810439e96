#include "server/game/absence.h"

#include <stdio.h>

#include "common/ascii.h"
#include "server/game/names.h"
#include "server/game/parking.h"
#include "server/game/race.h"
#include "server/game/roster.h"
#include "server/game/session.h"

void absence_init(struct absentees *absentees)
{
    TAILQ_INIT(&absentees->others);
    TAILQ_INIT(&absentees->racers);
}

static void on_expiry(struct alarm *alarm, void *hub)
{
    struct session *session = CONTAINER_OF(alarm, struct session, absence.expiry);
    if (!session->seat.entrant)
        session_destroy(hub, session);
}

void absence_release_seat(struct hub *hub, struct session *session)
{
    if (session->absence.queue && !alarm_is_set(&session->absence.expiry))
        alarm_set(&hub->alarms, &session->absence.expiry, hub->now, on_expiry, hub);
}

static void end_oldest(struct hub *hub)
{
    struct absentees *absentees = &hub->absentees;
    session_destroy(hub, TAILQ_EMPTY(&absentees->others) ? TAILQ_FIRST(&absentees->racers)
                                                         : TAILQ_FIRST(&absentees->others));
}

void absence_begin(struct hub *hub, struct session *session)
{
    struct room *room = session->seat.room;
    if (!room && !session->attempt) {
        session_destroy(hub, session);
        return;
    }
    session_detach(hub, session);
    session->absence.queue =
        session->seat.entrant ? &hub->absentees.racers : &hub->absentees.others;
    TAILQ_INSERT_TAIL(session->absence.queue, session, absence.in_queue);
    alarm_set(&hub->alarms, &session->absence.expiry, hub->now + ABSENCE_MS, on_expiry, hub);

    if (room) {
        race_review(hub, room);
        roster_publish(hub, room,
                       short_text("%s lost the connection%s.", session->name,
                                  race_is_playing(session)
                                      ? ". The race waits for them, unless the host kicks them"
                                      : "")
                           .text,
                       NULL);
    } else {
        names_lend(hub, session);
    }
    if (++hub->absentees.count > MAX_ABSENTEES)
        end_oldest(hub);
}

void absence_end(struct hub *hub, struct session *session)
{
    if (!session->absence.queue)
        return;
    TAILQ_REMOVE(session->absence.queue, session, absence.in_queue);
    alarm_cancel(&hub->alarms, &session->absence.expiry);
    session->absence.queue = NULL;
    hub->absentees.count--;
}

void absence_end_all(struct hub *hub)
{
    while (hub->absentees.count > 0)
        end_oldest(hub);
}

struct session *absence_find(struct hub *hub, const char *token)
{
    char typed[2 * TOKEN_LENGTH];
    snprintf(typed, sizeof typed, "%s", token);
    ascii_fold(typed);
    token = ascii_trim(typed);
    struct session *session = session_find(hub, token);
    return session ? session : parking_claim(hub, token);
}

// The old link forgets the session here, so its socket can close as late as it likes.
static void move_link(struct hub *hub, struct session *from, struct session *to)
{
    struct link *old_link = to->link;
    send_event(hub, to, response_bye(BYE_RESUMED));
    session_detach(hub, to);
    if (old_link)
        hub->host.close(hub->host.context, old_link);

    struct link *link = from->link;
    session_detach(hub, from);
    names_lend(hub, from);
    absence_end(hub, to);
    session_attach(hub, to, link);
    names_reclaim(hub, to);
}

bool absence_resume(const struct call *call)
{
    struct hub *hub = call->hub;
    struct session *session = absence_find(hub, call->as->resume.token);
    if (!session)
        return REFUSE(call->problem, ERROR_BAD_TOKEN,
                      "No game is waiting for that token. One is kept for five minutes after a "
                      "drop. Begin again with new or join.");

    bool was_away = !session->link;
    if (session != call->session)
        move_link(hub, call->session, session);
    struct room *room = session->seat.room;

    struct call resumed = *call;
    resumed.session = session;
    send_reply(&resumed, (struct response){
                             .type = RESPONSE_HELLO,
                             .as.hello = {.player = session->name,
                                          .token = session_token(session),
                                          .restored = session->is_restored},
                         });
    session->is_restored = false;
    roster_send(hub, session, NULL);
    if (session->attempt)
        send_event(hub, session, session_state(hub, session));
    if (room)
        race_catch_up(hub, session);
    if (room && was_away)
        roster_publish(hub, room, short_text("%s is back.", session->name).text, session);
    if (session != call->session)
        session_destroy(hub, call->session);
    if (room)
        race_review(hub, room);
    return true;
}
