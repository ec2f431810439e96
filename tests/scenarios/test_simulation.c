// Many clients do random things and drop at random. What each one hears is held to the rules.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "server/game/hub_internal.h"
#include "server/game/play/attempt_messages.h"
#include "tests/scenarios/stage.h"

enum {
    ACTORS = 12,
    STEPS = 4000,
    SEEDS = 12
};

struct simulation {
    struct stage *stage;
    struct rng rng;
    char tokens[ACTORS][TOKEN_LENGTH + 1]; // each one's latest, kept across a drop
    int chosen_seeds;
    int races;
    int finishes;
    int resumes;
    int matches;
    int series_solved;
    int answers;
    char challenge[CHALLENGE_CODE_LENGTH + 1]; // the latest that anyone has made
};

static const char *const lines[] = {
    "{\"type\":\"join\",\"room\":\"a\"}",
    "{\"type\":\"join\",\"room\":\"b\"}",
    "{\"type\":\"join\",\"room\":\"a\",\"watch\":true}",
    "{\"type\":\"ready\"}",
    "{\"type\":\"ready\"}",
    "{\"type\":\"ready\",\"ready\":false}",
    "{\"type\":\"start\"}",
    "{\"type\":\"forfeit\"}",
    "{\"type\":\"leave\"}",
    "{\"type\":\"kick\",\"player\":\"twin\"}",
    "{\"type\":\"hello\",\"name\":\"twin\"}",
    "{\"type\":\"say\",\"text\":\"hi\"}",
    "{\"type\":\"setup\",\"shuffle\":5,\"countdown_ms\":0,\"limit_ms\":20000}",
    "{\"type\":\"setup\",\"size\":2,\"countdown_ms\":2000}",
    "{\"type\":\"new\",\"shuffle\":4}",
    "{\"type\":\"move\",\"dir\":\"up\"}",
    "{\"type\":\"move\",\"path\":\"DR\"}",
    "{\"type\":\"move\",\"path\":\"L\",\"brief\":true}",
    "{\"type\":\"move\",\"dir\":\"down\",\"gaps_ms\":[300]}",
    "{\"type\":\"ping\",\"lag_ms\":300}",
    "{\"type\":\"ping\",\"lag_ms\":20}",
    "{\"type\":\"new\",\"daily\":true,\"size\":2}",
    "{\"type\":\"setup\",\"races\":3}",
    "{\"type\":\"setup\",\"first_to\":2,\"score\":\"moves\"}",
    "{\"type\":\"setup\",\"races\":0,\"score\":\"time\"}",
    "{\"type\":\"setup\",\"size\":2,\"marathon\":2}",
    "{\"type\":\"setup\",\"size\":3,\"shuffle\":4,\"relay\":true}",
    "{\"type\":\"setup\",\"marathon\":0}",
    "{\"type\":\"new\",\"size\":3,\"shuffle\":1,\"marathon\":3}",
    "{\"type\":\"challenge\",\"size\":2,\"marathon\":2}",
    "challenge",
    "{\"type\":\"challenges\"}",
    "{\"type\":\"match\"}",
    "{\"type\":\"download\"}",
    "{\"type\":\"join\",\"any\":true,\"size\":2}",
    "{\"type\":\"rooms\"}",
    "{\"type\":\"undo\"}",
    "{\"type\":\"restart\"}",
    "{\"type\":\"state\"}",
    "{\"type\":\"hint\"}",
    "{\"type\":\"bot\",\"level\":\"expert\"}",
    "{\"type\":\"kick\",\"player\":\"expert-bot\"}",
    "state",
    "",
};

static void say(struct simulation *sim, struct actor *actor, const char *format, ...)
{
    char line[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    stage_send(sim->stage, actor, line);
}

static void solve_if_easy(struct simulation *sim, struct actor *actor)
{
    const struct attempt *attempt = actor->endpoint.link.session->attempt;
    if (!attempt || attempt_is_over(attempt) || board_distance(attempt_board(attempt)) > 10)
        return;
    say(sim, actor, "{\"type\":\"state\"}");
    stage_solve(sim->stage, actor);
}

static void act(struct simulation *sim)
{
    int index = rng_below(&sim->rng, ACTORS);
    struct actor *actor = &sim->stage->actors[index];
    int roll = rng_below(&sim->rng, 100);
    if (!actor->is_connected) {
        stage_connect(sim->stage, actor);
        if (roll < 80)
            say(sim, actor, "{\"type\":\"resume\",\"token\":\"%s\"}", sim->tokens[index]);
        sim->resumes +=
            strcmp(sim->tokens[index], session_token(actor->endpoint.link.session)) == 0;
    } else if (roll < 4) {
        stage_drop(sim->stage, actor);
    } else if (roll < 5) {
        say(sim, actor, "{\"type\":\"quit\"}");
    } else if (roll < 6) {
        say(sim, actor, "{\"type\":\"resume\",\"token\":\"%s\"}",
            sim->tokens[rng_below(&sim->rng, ACTORS)]);
    } else if (roll < 10) {
        say(sim, actor, "{\"type\":\"setup\",\"seed\":\"chosen-%d-\"}", sim->chosen_seeds++);
    } else if (roll < 13) {
        say(sim, actor, "{\"type\":\"%s\",\"challenge\":\"%s\"}", roll < 12 ? "new" : "top",
            sim->challenge);
    } else if (roll < 25) {
        solve_if_easy(sim, actor);
    } else if (roll < 40) {
        stage_wait(sim->stage, rng_below(&sim->rng, roll == 25 ? 400000 : 2000));
    } else {
        stage_send(sim->stage, actor, lines[rng_below(&sim->rng, COUNT_OF(lines))]);
    }
}

static void check_board_matches_moves(const struct attempt *attempt)
{
    const struct deal *deal = &attempt_puzzle(attempt)->deal;
    struct board *board = board_clone(attempt_puzzle(attempt)->start);
    int slides = 0;
    int stage = 0;
    for (int64_t i = 0; i < attempt_move_count(attempt); i++) {
        assert_false(board_is_solved(board));
        assert_true(board_move(board, attempt_history(attempt)[i].direction));
        slides += i == 0 || attempt_history(attempt)[i].direction !=
                                attempt_history(attempt)[i - 1].direction;
        if (board_is_solved(board) && stage + 1 < deal_stages(deal)) {
            free(board);
            board = deal_stage_board(deal, ++stage);
        }
    }
    assert_true(board_equal(board, attempt_board(attempt)));
    assert_int_equal(stage, attempt_stage(attempt));
    assert_int_equal(slides, attempt_state_message(attempt, 0).slides);
    free(board);
}

static void check_places(struct simulation *sim, const cJSON *results)
{
    const cJSON *standings = cJSON_GetObjectItem(results, "standings");
    bool is_by_moves = cJSON_HasObjectItem(results, "score");
    int place = 0;
    int rank = 0;
    int last = 0;
    for (const cJSON *standing = standings->child; standing; standing = standing->next) {
        const cJSON *given = cJSON_GetObjectItem(standing, "place");
        rank++;
        if (!cJSON_IsNull(given)) {
            assert_int_equal(given->valueint, ++place);
            assert_int_equal(place, rank);
            int score =
                cJSON_GetObjectItem(standing, is_by_moves ? "moves" : "elapsed_ms")->valueint;
            assert_true(score >= last);
            last = score;
        }
    }
    assert_true(rank > 0);
    sim->races++;
    sim->finishes += place;
}

static int number(const cJSON *message, const char *name)
{
    const cJSON *item = cJSON_GetObjectItem(message, name);
    return item ? item->valueint : 0;
}

static void check_match(struct simulation *sim, const cJSON *match)
{
    const char *measure = number(match, "races") ? "points" : "wins";
    const cJSON *leader = cJSON_GetObjectItem(match, "standings")->child;
    int wins = 0;
    for (const cJSON *standing = leader; standing; standing = standing->next) {
        assert_true(!standing->next ||
                    number(standing, measure) >= number(standing->next, measure));
        wins += number(standing, "wins");
    }
    assert_true(wins <= number(match, "race"));
    bool is_over = number(match, "races") ? number(match, "race") == number(match, "races")
                                          : number(leader, "wins") == number(match, "first_to");
    assert_int_equal(cJSON_IsTrue(cJSON_GetObjectItem(match, "over")), is_over);
    assert_int_equal(cJSON_HasObjectItem(match, "seed"), is_over);
    sim->matches += is_over;
}

static void check_splits(struct simulation *sim, const cJSON *solved)
{
    const cJSON *splits = cJSON_GetObjectItem(solved, "splits_ms");
    int sum = 0;
    for (const cJSON *split = splits->child; split; split = split->next) {
        assert_true(split->valueint >= 0);
        sum += split->valueint;
    }
    assert_int_equal(cJSON_GetArraySize(splits), cJSON_HasObjectItem(solved, "relay")
                                                     ? number(solved, "rows") - 1
                                                     : number(solved, "marathon"));
    assert_int_equal(
        sum, number(solved, cJSON_HasObjectItem(solved, "contest") ? "total_ms" : "elapsed_ms"));
    sim->series_solved++;
}

// The message is a challenge, or its table.
static void check_challenge(struct simulation *sim, const cJSON *message)
{
    const cJSON *entries = cJSON_GetObjectItem(message, "entries");
    if (!entries) {
        snprintf(sim->challenge, sizeof sim->challenge, "%s",
                 cJSON_GetObjectItem(message, "challenge")->valuestring);
        return;
    }
    sim->answers += number(message, "answers");
    if (cJSON_HasObjectItem(message, "closes_ms") && !cJSON_HasObjectItem(message, "tried")) {
        assert_null(entries->child);
        assert_true(cJSON_IsNull(cJSON_GetObjectItem(message, "seed")));
    }
}

static void check_no_secret(const struct simulation *sim, int reader, const char *text)
{
    const char *own = session_token(sim->stage->actors[reader].endpoint.link.session);
    for (int i = 0; i < ACTORS; i++) {
        const struct session *other = sim->stage->actors[i].endpoint.link.session;
        const char *token = other ? session_token(other) : sim->tokens[i];
        if (*token && strcmp(token, own) != 0)
            assert_null(strstr(text, token));
    }
    for (const char *const *name = (const char *const[]){"a", "b", NULL}; *name; name++) {
        const struct room *room = room_find(&sim->stage->machines[0].hub->rooms, *name);
        if (room && room->memory.setup.deal.seed[0])
            assert_null(strstr(text, room->memory.setup.deal.seed));
        if (room && match_is_under_way(&room->memory.match))
            assert_null(strstr(text, room->memory.match.seed));
        if (room && room->race && room->race->puzzle.start)
            assert_null(strstr(text, room->race->puzzle.deal.seed));
    }
}

static void check(struct simulation *sim, int index)
{
    struct actor *actor = &sim->stage->actors[index];
    for (cJSON *message = NULL; (message = actor_read(actor)); cJSON_Delete(message)) {
        char *text = cJSON_PrintUnformatted(message);
        // One who has just been replaced may still hold the token that was theirs.
        if (actor->is_connected)
            check_no_secret(sim, index, text);
        cJSON_free(text);
        if (cJSON_HasObjectItem(message, "over"))
            check_match(sim, message);
        else if (cJSON_HasObjectItem(message, "standings"))
            check_places(sim, message);
        else if (cJSON_HasObjectItem(message, "challenger"))
            check_challenge(sim, message);
        else if (cJSON_HasObjectItem(message, "splits_ms") &&
                 cJSON_HasObjectItem(message, "player"))
            check_splits(sim, message);
    }

    const struct session *session = actor->endpoint.link.session;
    assert_int_equal(session != NULL, actor->is_connected);
    if (!session)
        return;
    snprintf(sim->tokens[index], sizeof sim->tokens[index], "%s", session_token(session));
    assert_int_equal(session->lobby_member != NULL, !session->seat);
    if (session->attempt)
        check_board_matches_moves(session->attempt);
}

static void check_all_is_returned(struct stage *stage)
{
    for (size_t i = 0; i < stage->count; i++)
        stage_drop(stage, &stage->actors[i]);
    stage_wait(stage, LIMIT_MAX_MS + AWAY_MS);
    assert_null(stage->machines[0].hub->sessions.by_token.root);
    assert_null(stage->machines[0].hub->sessions.by_drawn_seed.root);
    assert_null(stage->machines[0].hub->sessions.names.handles.root);
    assert_null(stage->machines[0].hub->sessions.players.by_id.root);
    assert_null(stage->machines[0].hub->rooms.by_name.root);
    assert_int_equal(stage->machines[0].hub->bots.count, 0);
    assert_int_equal(stage->machines[0].hub->challenge_ghosts.shares.count, 0);
    assert_null(stage->machines[0].hub->raced_boards.by_board.root);
    assert_int_equal(stage->machines[0].hub->sessions.history_pool.held, 0);
    assert_int_equal(hub_deadline(stage->machines[0].hub), ALARM_NEVER);
}

static void random_play_keeps_the_rules(void **state)
{
    (void)state;
    int matches = 0;
    int answers = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct simulation sim = {.stage = stage_create(seed), .rng = {~seed}};
        for (int i = 0; i < ACTORS; i++)
            stage_actor(sim.stage, (char[]){(char)('a' + i), '\0'});
        for (int step = 0; step < STEPS; step++) {
            act(&sim);
            for (int i = 0; i < ACTORS; i++)
                check(&sim, i);
        }
        assert_true(sim.races > 0 && sim.finishes > 0 && sim.resumes > 0 && sim.series_solved > 0);
        check_all_is_returned(sim.stage);
        stage_destroy(sim.stage);
        matches += sim.matches;
        answers += sim.answers;
    }
    assert_true(matches > 0 && answers > 0);
}

static void a_storm_of_passers_by_is_bounded_and_spares_racers(void **state)
{
    (void)state;
    struct stage *stage = stage_create(1);
    struct actor *actor = stage_actor(stage, "a");
    stage_connect(stage, actor);
    stage_send(stage, actor, "join r");
    stage_send(stage, actor, "start");
    for (int i = 0; i < MAX_AWAY + 50; i++) {
        stage_drop(stage, actor);
        stage_connect(stage, actor);
        stage_send(stage, actor, i % 2 ? "new 2" : "join");
    }
    assert_int_equal(stage->machines[0].hub->away.count, MAX_AWAY);
    assert_non_null(room_find(&stage->machines[0].hub->rooms, "r"));
    stage_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_keeps_the_rules),
        cmocka_unit_test(a_storm_of_passers_by_is_bounded_and_spares_racers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
