// A few keys play at random, from several connections each, through drops and restarts. Wins never
// fall except by a reset, and no key is left with a dead seat beside a live one.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

#include "common/short_text.h"
#include "server/game/hub_internal.h"
#include "server/game/room/members.h"
#include "tests/scenarios/stage.h"

enum {
    KEYS = 4,
    ACTORS = 8,
    STEPS = 2500,
    SEEDS = 8,
    MERGE_MS = 10000,
};

struct simulation {
    struct stage *stage;
    struct rng rng;
    char tokens[ACTORS][TOKEN_LENGTH + 1];
    int64_t wins[KEYS];
    int64_t all_wins;
    int reclaims;
    int restarts;
};

static const char *const lines[] = {
    "join den",       "join den",        "join den",     "join den reclaim",
    "join den watch", "join other",      "leave",        "ready",
    "ready",          "start",           "start",        "forfeit",
    "bot expert",     "kick expert-bot", "kick key1",    "kick key2 ban",
    "setup unban",    "host key3",       "setup locked", "setup locked off",
    "name key0",      "new 2 undoable",  "takeback",     "races",
    "rivals",         "top 2 members",   "history",
};

static struct hub *hub_of(const struct simulation *sim)
{
    return sim->stage->machines[0].hub;
}

static struct short_text key_of(int index)
{
    return short_text("the-key-of-player-%d", index % KEYS);
}

static void arrive(struct simulation *sim, int index)
{
    struct actor *actor = &sim->stage->actors[index];
    stage_connect(sim->stage, actor);
    if (rng_below(&sim->rng, 2) && sim->tokens[index][0])
        stage_send(sim->stage, actor, short_text("resume %s", sim->tokens[index]).text);
    stage_send(sim->stage, actor,
               short_text("hello name key%d key %s", index % KEYS, key_of(index).text).text);
}

static void solve(struct simulation *sim, struct actor *actor)
{
    const struct attempt *attempt = actor->endpoint.link.session->attempt;
    if (!attempt || attempt_is_over(attempt) || attempt_board(attempt)->rows > 2)
        return;
    stage_send(sim->stage, actor, "state");
    stage_solve(sim->stage, actor);
}

static void reset(struct simulation *sim, struct actor *actor)
{
    stage_send(sim->stage, actor, "setup reset");
    const struct room *room = room_of(actor->endpoint.link.session);
    if (room && strcmp(room->name, "den") == 0 && room->phase == PHASE_WAITING &&
        room_host(room) == actor->endpoint.link.session && room_is_owner(room, room_host(room)))
        memset(sim->wins, 0, sizeof sim->wins);
}

static void check_seats(const struct room *room)
{
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room) {
        if (seat->session->link || seat->session->bot || seat->entrant)
            continue;
        const struct session *other = NULL;
        LIST_FOREACH (other, &seat->session->player->sessions, of_player)
            assert_false(other->link && room_of(other) == room);
    }
}

// A reload has ten seconds to come back, and a race's end may take as long again to be noticed.
static void let_seats_settle(struct simulation *sim)
{
    const struct room *room = room_find(&hub_of(sim)->rooms, "den");
    bool was_waiting = room && room->phase == PHASE_WAITING;
    stage_wait(sim->stage, MERGE_MS);
    room = room_find(&hub_of(sim)->rooms, "den");
    if (room && was_waiting)
        check_seats(room);
}

static void act(struct simulation *sim)
{
    int index = rng_below(&sim->rng, ACTORS);
    struct actor *actor = &sim->stage->actors[index];
    int roll = rng_below(&sim->rng, 200);
    if (!actor->is_connected) {
        arrive(sim, index);
    } else if (roll < 1) {
        sim->restarts++;
        stage_restart(sim->stage, rng_below(&sim->rng, 2));
    } else if (roll < 2) {
        reset(sim, actor);
    } else if (roll < 12) {
        stage_drop(sim->stage, actor);
    } else if (roll < 22) {
        let_seats_settle(sim);
    } else if (roll < 23) {
        stage_wait(sim->stage, 400000);
    } else if (roll < 70) {
        solve(sim, actor);
    } else {
        stage_send(sim->stage, actor, lines[rng_below(&sim->rng, COUNT_OF(lines))]);
    }
    stage_settle(sim->stage);
}

static void check_wins(struct simulation *sim)
{
    const struct room *room = room_find(&hub_of(sim)->rooms, "den");
    for (int key = 0; room && key < KEYS; key++) {
        struct digest id = player_id_of(room->runtime, key_of(key).text);
        const struct member *member = members_find(&room->memory, &id);
        int64_t wins = member ? member->wins : 0;
        assert_true(wins >= sim->wins[key]);
        sim->all_wins += wins - sim->wins[key];
        sim->wins[key] = wins;

        const struct seat *seat = NULL;
        TAILQ_FOREACH (seat, &room->seats, in_room)
            if (seat->session->player && digest_equal(&seat->session->player->id, &id))
                assert_int_equal(seat->wins, wins);
    }
}

static void read_all(struct simulation *sim, int index)
{
    struct actor *actor = &sim->stage->actors[index];
    for (cJSON *message = NULL; (message = actor_read(actor)); cJSON_Delete(message))
        sim->reclaims += cJSON_IsString(message) && strstr(message->valuestring, "your seat back");
    const struct session *session = actor->endpoint.link.session;
    if (session)
        snprintf(sim->tokens[index], sizeof sim->tokens[index], "%s", session_token(session));
}

static void wins_last_and_dead_seats_go(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct simulation sim = {.stage = stage_create(seed), .rng = {~seed}};
        for (int i = 0; i < ACTORS; i++)
            stage_actor(sim.stage, (char[]){(char)('a' + i), '\0'});
        arrive(&sim, 0);
        stage_send(sim.stage, sim.stage->actors, "join den");
        stage_send(sim.stage, sim.stage->actors, "setup 2 keep countdown_ms 0 limit_ms 30000");
        for (int step = 0; step < STEPS; step++) {
            act(&sim);
            check_wins(&sim);
            for (int i = 0; i < ACTORS; i++)
                read_all(&sim, i);
        }
        assert_true(sim.all_wins > 0 && sim.reclaims > 0 && sim.restarts > 0);
        stage_destroy(sim.stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(wins_last_and_dead_seats_go)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
