// Marathons and relays against the real hub, and challenges as the server tells of them.
#include "tests/client/world.h"

#define SHOWS(world, words) assert_true(screen_has(world, 24, 80, words))
#define CODE "abcdefghjkmn"

enum {
    MAX_KEYS = 16
};

static const char direction_keys[] = "wsad";

static bool search(struct board *board, int depth, char *keys)
{
    *keys = '\0';
    for (enum direction way = 0; way < DIRECTION_COUNT && depth > 0; way++) {
        if (!board_move(board, way))
            continue;
        bool is_found = search(board, depth - 1, keys + 1);
        board_move(board, direction_opposite(way));
        *keys = direction_keys[way];
        if (is_found)
            return true;
    }
    return depth == 0 && board_is_solved(board);
}

// Presses the keys that solve the board on show, and counts them. Nothing crosses the wire.
static int solve_stage(struct world *world)
{
    char keys[MAX_KEYS];
    int depth = 1;
    while (!search(world->model.game.shown, depth, keys))
        assert_true(++depth < MAX_KEYS);
    type(world, keys);
    return depth;
}

static struct world *open_series(const char *command)
{
    struct world *world = world_open(NULL);
    enter(world, command);
    enter(world, " ");
    return world;
}

static void a_relay_goes_on_with_no_round_trip(void **state)
{
    (void)state;
    struct world *world = open_series("/new 4 relay shuffle 4 seed baton\r");
    const struct game *game = &world->model.game;
    int moves = solve_stage(world);
    SHOWS(world, "board 2 of 3");
    assert_int_equal(game->shown->rows, 3);
    type(world, "uy");
    SHOWS(world, "Undo cannot go back");
    moves += solve_stage(world);
    moves += solve_stage(world);
    SHOWS(world, "Solved in");
    settle(world);
    assert_int_equal(game->confirmed_moves, moves);
    SHOWS(world, "Splits");

    enter(world, " ");
    SHOWS(world, "4 rows, 4 columns, relay");
    SHOWS(world, "board 1 of 3");
    type(world, "p");
    assert_true(has_sent(world, "\"relay\":true"));
    world_close(world);
}

static void cuts_lose_no_move_across_stages(void **state)
{
    (void)state;
    struct rng rng = {5};
    struct world *world = open_series("/new 3 marathon 60 shuffle 3 seed long\r");
    const struct game *game = &world->model.game;
    int moves = 0;
    while (!game_is_solved(game)) {
        moves += game_awaits_stage(game) ? 0 : solve_stage(world);
        for (int steps = rng_below(&rng, 14); steps > 0; steps--) {
            int chance = rng_below(&rng, 40);
            if (chance == 0)
                cut(world);
            else if (chance < 5)
                plug(world);
            else
                pass_line(world, chance % 2);
        }
    }
    settle(world);
    assert_int_equal(game->confirmed_moves, moves);
    assert_int_equal(game->confirmed_stage, 59);
    assert_true(board_is_solved(game->confirmed));
    world_close(world);
}

static void keys_never_land_on_a_board_that_is_yet_to_come(void **state)
{
    (void)state;
    struct world *world = open_series("/new 3 marathon 20 shuffle 3 seed long\r");
    int moves = 0;
    for (int stage = 0; stage < 9; stage++)
        moves += solve_stage(world);
    SHOWS(world, "Waiting for the next board");
    enter(world, "wasd1234");
    assert_int_equal(world->model.game.confirmed_moves, moves);
    SHOWS(world, "board 10 of 20");
    world_close(world);
}

static void a_series_outlasts_a_crash(void **state)
{
    (void)state;
    struct world *world = open_series("/new 4 relay shuffle 4 seed baton\r");
    int moves = 0;
    for (int stage = 0; stage < 3; stage++) {
        stop_hub(world);
        moves += solve_stage(world);
        start_hub(world);
        settle(world);
        assert_int_equal(world->model.game.confirmed_moves, moves);
    }
    assert_true(board_is_solved(world->model.game.confirmed));
    world_close(world);
}

static void rivals_have_their_own_size_and_stage(void **state)
{
    (void)state;
    struct world *world = world_open("den");
    enter(world, "/setup 3 relay shuffle 4\r");
    SHOWS(world, "relay down to 2 by 2");
    enter(world, "g");
    solve_stage(world);
    world->now += 1000;
    SHOWS(world, "board 2 of 2");
    SHOWS(world, "1/2");
    const struct room_player *members = world->model.room.roster.players.items;
    struct progress_player racer = {members[1].player, {(const uint16_t[]){1, 2, 0, 3}, 4},
                                    .stage = 2,        .stages = 2,
                                    .rows = 2,         .cols = 2};
    tell(world, (struct response){RESPONSE_PROGRESS, .as.progress.players = {&racer, 1}});
    SHOWS(world, "2/2");
    world_close(world);
}

static void a_replay_runs_through_every_stage(void **state)
{
    (void)state;
    struct world *world = world_open(NULL);
    struct stage_board second = {2, 2, {(const uint16_t[]){1, 0, 3, 2}, 4}};
    struct replay_response solve = {.result = "r",
                                    .player = "bob",
                                    .rows = 2,
                                    .cols = 2,
                                    .tiles = {(const uint16_t[]){1, 2, 0, 3}, 4},
                                    .path = "LU",
                                    .gaps_ms = {(const int64_t[]){100, 100}, 2},
                                    .upcoming = {&second, 1}};
    tell(world, (struct response){RESPONSE_REPLAY, .as.replay = solve});
    SHOWS(world, "board 1 of 2");
    world->now += 100;
    SHOWS(world, "board 2 of 2");
    world->now += 100;
    SHOWS(world, "Solved by bob");
    world_close(world);
}

// This hub has no store, and so no challenges. What is told here stands in for its answers.
static struct world *open_cover(bool is_hidden)
{
    struct world *world = world_open(NULL);
    type(world, "/new challenge http://box:7080/c/" CODE "\r");
    struct top_response top = {.rows = 3,
                               .cols = 3,
                               .by = "time",
                               .challenge = CODE,
                               .challenger = "bob",
                               .closes_ms = 72 * 3600 * 1000 - 5000,
                               .hidden = is_hidden};
    tell(world, (struct response){RESPONSE_TOP, {"cover"}, .as.top = top});
    return world;
}

static void a_challenge_is_covered_then_raced_then_given_up(void **state)
{
    (void)state;
    struct world *world = open_cover(true);
    SHOWS(world, "bob challenges you");
    SHOWS(world, "3 rows, 3 columns, closes in 3 days");
    type(world, " ");
    assert_true(has_sent(world, "\"challenge\":\"" CODE "\""));
    struct tiles tiles = {(const uint16_t[]){1, 2, 3, 4, 5, 6, 0, 7, 8}, 9};
    struct response dealt = {
        RESPONSE_STATE,
        {.number = {true, world->model.game.awaited_id}},
        .as.state = {3, 3, tiles, .seq = 90, .start_seq = 90, .contest = true, .challenge = CODE}};
    tell(world, dealt);
    struct progress_player ghost = {"bob", tiles, .percent = 37};
    tell(world, (struct response){RESPONSE_GHOST_PROGRESS, .as.ghost_progress = {90, {&ghost, 1}}});
    SHOWS(world, "37%");
    SHOWS(world, "ghost");

    type(world, "f");
    assert_false(has_sent(world, "forfeit"));
    type(world, "y");
    assert_true(has_sent(world, "forfeit"));
    dealt.as.state.stopped = true;
    tell(world, dealt);
    type(world, "ddq");
    assert_true(world->model.records.is_open && world->model.records.tab == TAB_SEED);
    world->now += 2000;
    type(world, "q");
    tell(world, dealt); // Each resume brings it again.
    SHOWS(world, "You gave up");
    world_close(world);
}

static void a_try_that_is_over_goes_straight_to_the_table(void **state)
{
    (void)state;
    struct world *world = open_cover(false);
    SHOWS(world, "Challenge");
    assert_false(world->model.cover.is_up);
    world_close(world);
}

static void news_of_answers_hides_no_game(void **state)
{
    (void)state;
    struct world *world = world_open(NULL);
    struct answer_news news[] = {{CODE, "bob"}, {CODE, "cyd"}};
    struct response answered = {RESPONSE_ANSWERED, .as.answered.answers = {news, 2}};
    tell(world, answered);
    assert_true(model_shows_popup(&world->model));
    enter(world, "wwasd");
    tell(world, answered);
    assert_false(model_shows_popup(&world->model));
    SHOWS(world, "cyd");
    world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_relay_goes_on_with_no_round_trip),
        cmocka_unit_test(cuts_lose_no_move_across_stages),
        cmocka_unit_test(keys_never_land_on_a_board_that_is_yet_to_come),
        cmocka_unit_test(a_series_outlasts_a_crash),
        cmocka_unit_test(rivals_have_their_own_size_and_stage),
        cmocka_unit_test(a_replay_runs_through_every_stage),
        cmocka_unit_test(a_challenge_is_covered_then_raced_then_given_up),
        cmocka_unit_test(a_try_that_is_over_goes_straight_to_the_table),
        cmocka_unit_test(news_of_answers_hides_no_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
