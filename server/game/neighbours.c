#include "server/game/neighbours.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/game/names.h"
#include "server/game/parking.h"
#include "server/game/roster.h"
#include "server/game/session.h"

enum {
    GUEST_NUMBERS = 900000
};

struct hub_host hub_meet_neighbours(struct hub *hub, struct neighbours neighbours,
                                    struct hub_host host)
{
    // Guests from different machines meet in rooms, so each machine counts from a place of its own.
    uint32_t random = 0;
    hub->host.random(hub->host.context, &random, sizeof random);
    hub->last_suffix = random % GUEST_NUMBERS;

    struct hub_host before = hub->host;
    hub->host = host;
    hub->neighbours = neighbours;
    return before;
}

void hub_hear_solve(struct hub *hub, const struct response *solved, int64_t now)
{
    hub_tick(hub, now);
    const struct solved_response *what = &solved->as.solved;
    struct board *start = NULL;
    if (what->seed && what->shuffle <= SHUFFLE_MAX) {
        struct deal deal = {(int)what->rows, (int)what->cols, (int)what->shuffle};
        snprintf(deal.seed, sizeof deal.seed, "%s", what->seed);
        start = deal_board(&deal);
    }
    lobby_pass_on(hub, *solved, start);
    free(start);
}

void hub_hear_race(struct hub *hub, const struct board *start, int64_t age_ms, int64_t left_ms,
                   int64_t now)
{
    hub_tick(hub, now);
    live_boards_hear(hub, start, age_ms, left_ms);
}

void hub_repeat_races(struct hub *hub, int64_t now)
{
    hub_tick(hub, now);
    live_boards_repeat(hub);
}

void hub_forget_races_elsewhere(struct hub *hub)
{
    live_boards_forget_elsewhere(hub);
}

// No alarm rings first: a room that is no longer ours must not start or end a race.
void hub_close_room(struct hub *hub, const char *key, int64_t now)
{
    hub->now = now;
    for (struct room *room = NULL; (room = room_find(hub, key));) {
        struct session *person = room_host(room);
        room_leave(hub, person, "left", NULL);
        roster_send(hub, person, "This room has moved to another server. Join it again.");
    }
}

bool hub_claim_token(struct hub *hub, const char *token, struct link **link)
{
    const struct session *session = absence_find(hub, token);
    if (session && link)
        *link = session->link;
    return session != NULL;
}

void hub_visit_tokens(const struct hub *hub, void (*visit)(void *context, const char *token),
                      void *context)
{
    const struct session *session = NULL;
    TAILQ_FOREACH (session, &hub->absentees.racers, absence.in_queue)
        visit(context, session_token(session));
    TAILQ_FOREACH (session, &hub->absentees.others, absence.in_queue)
        if (!session->is_restored)
            visit(context, session_token(session));
    LIST_FOREACH (session, &hub->lobby.everyone, lobby_seat.in_lobby)
        visit(context, session_token(session));
}

bool hub_awaits_store(const struct hub *hub, const struct link *link)
{
    return link->session && link->session->unsaved > 0 && !hub->keeping.is_failing;
}

struct traveller hub_describe(struct hub *hub, const struct link *link)
{
    struct session *session = link->session;
    struct traveller traveller = {.seq = session->seq,
                                  .start_seq = session->start_seq,
                                  .is_muted = session->lobby_seat.is_muted,
                                  .so_far.player = identity_player(hub, &session->identity)};
    const char *key = session->identity.unclaimed_key;
    snprintf(traveller.unclaimed_key, sizeof traveller.unclaimed_key, "%s", key ? key : "");
    snprintf(traveller.token, sizeof traveller.token, "%s", session_token(session));
    snprintf(traveller.so_far.name, sizeof traveller.so_far.name, "%s", session->name);
    return traveller;
}

struct traveller hub_depart(struct hub *hub, struct link *link, int64_t now)
{
    hub_tick(hub, now);
    struct session *session = link->session;
    struct traveller traveller = hub_describe(hub, link);
    room_leave(hub, session, "left", NULL);

    struct attempt *attempt = session->attempt;
    if (attempt) {
        struct result so_far = parking_describe(hub, session);
        traveller.so_far = result_clone(&so_far);
        traveller.origin = attempt->is_unrecorded ? UNRANKED_TOO_LONG : attempt->origin;
        traveller.requests = attempt->requests;
        traveller.is_seed_secret = attempt->is_seed_secret;
        traveller.is_race = attempt->is_race;
        traveller.is_stopped = attempt->is_stopped;
        traveller.is_assisted = attempt->is_assisted;
        traveller.has_undone = attempt->has_undone;
        traveller.is_filed = attempt->is_filed;
        attempt->is_filed = true; // it goes on elsewhere, so it is not given up here
    }
    session_destroy(hub, session);
    return traveller;
}

static struct attempt *unpack_attempt(struct hub *hub, const struct traveller *traveller)
{
    const struct result *so_far = &traveller->so_far;
    if (!result_is_sound(so_far, false) && !result_is_sound(so_far, true))
        return NULL;
    struct attempt *attempt = parking_replay(hub, so_far);
    attempt->origin = traveller->origin;
    attempt->requests = traveller->requests;
    attempt->is_seed_secret = traveller->is_seed_secret;
    attempt->is_assisted = traveller->is_assisted;
    attempt->has_undone = traveller->has_undone;
    attempt->is_filed = traveller->is_filed;
    attempt->is_stopped = traveller->is_stopped;
    attempt->is_race = traveller->is_race && attempt_is_over(attempt);
    attempt->ended_at = hub->now;
    return attempt;
}

static void evict_twin(struct hub *hub, const char *token)
{
    struct session *twin = session_find(hub, token);
    if (!twin)
        return;
    struct link *link = twin->link;
    send_event(hub, twin, response_bye(BYE_RESUMED));
    session_destroy(hub, twin);
    if (link)
        hub->host.close(hub->host.context, link);
}

void hub_arrive(struct hub *hub, struct link *link, const struct traveller *traveller, int64_t now)
{
    hub_tick(hub, now);
    evict_twin(hub, traveller->token);

    struct session *session = memory_zeroed(sizeof *session);
    index_add(&hub->tokens, &session->by_token, traveller->token);
    session->identity.player = traveller->so_far.player;
    if (strlen(traveller->unclaimed_key) == KEY_LENGTH)
        session->identity.unclaimed_key = memory_copy_text(traveller->unclaimed_key);
    session->attempt = unpack_attempt(hub, traveller);
    session->seq = traveller->seq;
    session->start_seq = traveller->start_seq;
    session->lobby_seat.is_muted = traveller->is_muted;
    const char *name = traveller->so_far.name;
    if (!link) {
        session->name = memory_copy_text(name);
        absence_begin(hub, session);
        return;
    }

    session_attach(hub, session, link);
    if (!names_give(hub, session, name)) {
        struct short_text note =
            short_text("The name %s is in use here, so you are %s.", name, session->name);
        struct hello_response hello = {session->name, session_token(session), note.text};
        send_event(hub, session, (struct response){.type = RESPONSE_HELLO, .as.hello = hello});
    }
}
