#include "server/game/room.h"

#include <stdlib.h>

#include "common/ascii.h"
#include "protocol/messages/label.h"
#include "server/game/bot.h"
#include "server/game/race.h"
#include "server/game/roster.h"
#include "server/game/secret.h"
#include "server/game/session.h"
#include "server/game/world.h"

enum {
    ROOM_CODE_LENGTH = 12,
    DEFAULT_COUNTDOWN_MS = 3000,
    LINES_BEFORE_REDRAW = 6,
};

static const struct rate_limit solve_limit = {.burst = 200, .interval_ms = 50};

struct room *room_find(const struct hub *hub, const char *name)
{
    char *key = label_key(name);
    struct index_entry *entry = index_find(&hub->rooms, key);
    free(key);
    return entry ? CONTAINER_OF(entry, struct room, by_name) : NULL;
}

struct room *room_create(struct hub *hub, const char *name)
{
    char code[ROOM_CODE_LENGTH + 1];
    while (!name) {
        secret_code(hub, code, ROOM_CODE_LENGTH);
        name = room_find(hub, code) ? NULL : code;
    }

    struct room *room = memory_zeroed(sizeof *room);
    room->name = memory_copy_text(name);
    ascii_fold(room->name);
    char *key = label_key(name);
    index_add(&hub->rooms, &room->by_name, key);
    free(key);

    hub->room_count++;
    TAILQ_INIT(&room->members);
    room->setup = (struct room_setup){
        .deal = {.rows = BOARD_DEFAULT_SIDE, .cols = BOARD_DEFAULT_SIDE},
        .countdown_ms = DEFAULT_COUNTDOWN_MS,
    };
    if (hub->neighbours.room_changed)
        hub->neighbours.room_changed(hub->neighbours.context, room->by_name.key, true);
    return room;
}

static void destroy(struct hub *hub, struct room *room)
{
    race_discard(hub, room);
    alarm_cancel(&hub->alarms, &room->roster_alarm);
    if (hub->neighbours.room_changed)
        hub->neighbours.room_changed(hub->neighbours.context, room->by_name.key, false);
    index_remove(&hub->rooms, &room->by_name);
    hub->room_count--;
    free(room->name);
    free(room);
}

static int *count_of_role(const struct seat *seat)
{
    return seat->is_watcher ? &seat->room->watchers : &seat->room->racers;
}

void room_enter(struct room *room, struct session *session, bool as_watcher)
{
    lobby_leave(session);
    session->seat = (struct seat){.room = room, .is_watcher = as_watcher};
    TAILQ_INSERT_TAIL(&room->members, session, seat.in_room);
    ++*count_of_role(&session->seat);
    room->bots += session->bot != NULL;
}

void room_set_role(struct hub *hub, struct session *session, bool as_watcher)
{
    struct seat *seat = &session->seat;
    if (as_watcher) {
        race_give_up(hub, session);
        seat->is_ready = false;
    }
    --*count_of_role(seat);
    seat->is_watcher = as_watcher;
    ++*count_of_role(seat);
}

void room_unseat(struct hub *hub, struct session *session)
{
    struct room *room = session->seat.room;
    race_forget(hub, session);
    TAILQ_REMOVE(&room->members, session, seat.in_room);
    --*count_of_role(&session->seat);
    room->bots -= session->bot != NULL;
    if (room->ghost == session)
        room->ghost = NULL;
    session->seat = (struct seat){0};
    if (session->link)
        lobby_enter(hub, session);
}

static void dismiss_bots(struct hub *hub, struct room *room)
{
    for (struct session *bot = NULL; (bot = TAILQ_FIRST(&room->members));) {
        room_unseat(hub, bot);
        session_destroy(hub, bot);
    }
}

void room_leave(struct hub *hub, struct session *session, const char *how,
                const struct session *except)
{
    struct room *room = session->seat.room;
    if (!room)
        return;
    room_unseat(hub, session);
    if (room->racers + room->watchers == room->bots) {
        dismiss_bots(hub, room);
        destroy(hub, room);
        return;
    }
    race_review(hub, room);
    roster_publish(hub, room, short_text("%s %s.", session->name, how).text, except);
}

struct session *room_host(const struct room *room)
{
    struct session *member = NULL;
    struct session *first_person = NULL;
    TAILQ_FOREACH (member, &room->members, seat.in_room) {
        if (member->link)
            return member;
        if (!first_person && !member->bot)
            first_person = member;
    }
    return first_person;
}

const struct deal *room_next_deal(const struct room *room)
{
    return room->ghost ? &bot_ghost_result(room->ghost)->deal : &room->setup.deal;
}

bool room_has_chosen_board(const struct room *room)
{
    return room->ghost || room->setup.deal.seed[0];
}

// A solve's length grows with cells x (rows + cols). This gives a 4 by 4 ten minutes.
int64_t room_limit_ms(const struct room *room)
{
    if (room->setup.limit_ms)
        return room->setup.limit_ms;
    const struct deal *deal = room_next_deal(room);
    int64_t minutes = 2 + deal->rows * deal->cols * (deal->rows + deal->cols) / 16;
    return minutes * 60000 < LIMIT_MAX_MS ? minutes * 60000 : LIMIT_MAX_MS;
}

// Lines of news would soon scroll a text player's board away, so it is drawn again.
static void keep_board_in_view(struct hub *hub, struct session *session)
{
    if (!session->link || !session->link->text_mode || !race_is_playing(session) ||
        session->seat.room->phase != PHASE_RACING)
        return;
    if (++session->seat.lines_since_board == LINES_BEFORE_REDRAW) {
        session->seat.lines_since_board = 0;
        send_event(hub, session, session_state(hub, session));
    }
}

void room_broadcast(struct hub *hub, struct room *room, const struct response *event,
                    const struct session *except)
{
    struct session *member = NULL;
    TAILQ_FOREACH (member, &room->members, seat.in_room)
        if (member != except)
            audience_add(hub, member);
    audience_send(hub, event, DELIVERY_EVENT);

    TAILQ_FOREACH (member, &room->members, seat.in_room)
        keep_board_in_view(hub, member);
}

void room_broadcast_to_programs(struct hub *hub, struct room *room, const struct response *event,
                                enum delivery delivery)
{
    struct session *member = NULL;
    TAILQ_FOREACH (member, &room->members, seat.in_room)
        if (member->link && !member->link->text_mode)
            audience_add(hub, member);
    audience_send(hub, event, delivery);
}

void room_announce(struct hub *hub, struct session *solver, struct response solved)
{
    struct room *room = solver->seat.room;
    if (rate_take(&room->solve_rate, solve_limit, hub->now))
        room_broadcast(hub, room, &solved, NULL);
    else
        send_event(hub, solver, solved);
}
