// A game in progress is the player's: it outlasts the server, and no stray key throws it away.
#include <stdlib.h>

#include "client/state/receive.h"
#include "tests/client/world.h"

static const char nearly_solved[] = "/new 1 2 3/4 5 6/0 7 8\r";

static bool feed_has(const struct world *world, const char *words)
{
    for (int i = 0; i < FEED_LENGTH; i++)
        if (strstr(world->model.feed.lines[i], words))
            return true;
    return false;
}

static void play_moves(struct world *world, int64_t moves)
{
    for (int i = 0; world->model.game.moves < moves; i++, world->now += 100)
        type(world, (const char[]){"wasd"[i % 4], '\0'});
}

static void crash(struct world *world)
{
    stop_hub(world);
    start_hub(world);
}

static void assert_server_has(struct world *world, const struct board *board, int64_t moves)
{
    enter(world, "/state\r");
    assert_true(board_equal(world->model.game.confirmed, board));
    assert_int_equal(world->model.game.confirmed_moves, moves);
}

static void a_game_goes_on_after_any_number_of_crashes(void **state)
{
    (void)state;
    static const char *const deals[] = {"", "/new 3 easy\r", "/new 0 1 2/4 5 3/7 8 6\r"};
    for (size_t i = 0; i < 2 * COUNT_OF(deals); i++) {
        struct world *world = world_open(i % 2 ? "den" : NULL);
        const struct game *game = &world->model.game;
        enter(world, i % 2 ? "n" : "");
        enter(world, deals[i / 2]);
        for (int64_t moves = 10; moves <= 30; moves += 10) {
            play_moves(world, moves - 5);
            settle(world);
            crash(world);
            play_moves(world, moves + 1);
            type(world, "u");
            world->now += 420000;
            struct game before = *game;
            struct board *board = board_clone(game->shown);
            settle(world);
            assert_server_has(world, board, moves);
            assert_string_equal(game->deal.seed, before.deal.seed);
            assert_int_equal(game->started_at, before.started_at);
            assert_int_equal(model_scene(&world->model), SCENE_BOARD);
            assert_int_equal(room_is_joined(&world->model.room), i % 2);
            free(board);
        }
        assert_true(feed_has(world, "It goes on, unranked"));
        world_close(world);
    }
}

static void a_cut_at_any_point_of_a_restore_loses_nothing(void **state)
{
    (void)state;
    for (int steps = 0; steps < 40; steps++) {
        struct world *world = world_open(steps % 2 ? "den" : NULL);
        enter(world, "n");
        crash(world);
        play_moves(world, 7);
        struct board *board = board_clone(world->model.game.shown);
        plug(world);
        for (int i = 0; i < steps / 2; i++)
            if (!pass_line(world, true))
                pass_line(world, false);
        cut(world);
        settle(world);
        assert_server_has(world, board, 7);
        assert_int_equal(room_is_joined(&world->model.room), steps % 2);
        free(board);
        world_close(world);
    }
}

static void crashes_and_cuts_lose_no_move_or_undo(void **state)
{
    (void)state;
    struct rng rng = {5};
    for (int round = 0; round < 30; round++) {
        struct world *steady = world_open(NULL);
        struct world *shaky = world_open(NULL);
        for (int i = 0; i < 120; i++) {
            const char key[] = {"wasdwasdu"[rng_below(&rng, 9)], '\0'};
            enter(steady, key);
            type(shaky, key);
            for (int steps = rng_below(&rng, 7); steps > 0; steps--) {
                int chance = rng_below(&rng, 40);
                if (chance < 2)
                    (chance ? crash : cut)(shaky);
                else if (chance < 8)
                    plug(shaky);
                else
                    pass_line(shaky, chance % 2);
            }
        }
        settle(shaky);
        assert_server_has(shaky, steady->model.game.confirmed, steady->model.game.moves);
        world_close(steady);
        world_close(shaky);
    }
}

static void a_busy_restore_is_sent_again(void **state)
{
    (void)state;
    struct world *world = world_open(NULL);
    crash(world);
    play_moves(world, 7);
    world->busy_type = REQUEST_RESTORE;
    world->busy_count = 1;
    settle(world);
    assert_true(world->model.game.is_restoring);
    reconnect_tick(&world->model.reconnect, world->now += RECONNECT_QUIET_MS);
    settle(world);
    assert_int_equal(world->model.game.confirmed_moves, 7);
    world_close(world);
}

static void a_board_finished_offline_is_sent_before_the_next_is_dealt(void **state)
{
    (void)state;
    struct world *world = world_open(NULL);
    enter(world, nearly_solved);
    crash(world);
    type(world, "aaq");
    assert_int_equal(world->model.question.kind, QUESTION_QUIT_UNSENT);
    enter(world, " ");
    assert_true(feed_has(world, "your solve was sent again"));
    assert_false(game_is_solved(&world->model.game));
    assert_true(game_takes_input(&world->model.game));
    enter(world, "n");
    assert_false(feed_has(world, "sent again"));
    world_close(world);
}

static void moves_that_only_the_server_made_are_fetched(void **state)
{
    (void)state;
    struct world *world = world_open(NULL);
    enter(world, nearly_solved);
    enter(world, "/DDL\r");
    crash(world);
    type(world, "u");
    assert_int_equal(world->model.game.moves, 2);
    settle(world);
    assert_int_equal(world->model.game.confirmed_moves, 2);
    world_close(world);
}

static void a_win_whose_reply_was_lost_is_recapped(void **state)
{
    (void)state;
    struct world *world = world_open(NULL);
    enter(world, nearly_solved);
    type(world, "aa");
    while (pass_line(world, true))
        continue;
    cut(world);
    settle(world);
    assert_int_equal(world->model.game.outcome.reason, UNRANKED_LAYOUT);
    world_close(world);
}

static void a_long_game_can_be_taken_back_for_a_while(void **state)
{
    (void)state;
    static const char *const slips[] = {"n", "r", "/new 3\r", "nn"};
    struct world *world = world_open(NULL);
    const struct game *game = &world->model.game;
    play_moves(world, GAME_LONG_MOVES);
    struct board *board = board_clone(game->shown);
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        enter(world, slips[i]);
        assert_int_equal(game->moves, 0);
        enter(world, "u");
        assert_server_has(world, board, GAME_LONG_MOVES);
        assert_int_equal(game->journal.path.length, GAME_LONG_MOVES);
    }
    enter(world, "n");
    world->now += GAME_TAKEBACK_MS;
    enter(world, "u");
    assert_int_equal(game->moves, 0);
    free(board);
    world_close(world);
}

static void whatever_would_forfeit_asks_first(void **state)
{
    (void)state;
    static const char *const inputs[] = {
        "f", "q", "\004", "/quit\r", "/leave\r", "/forfeit\r", "/join hall\r", "/join den watch\r"};
    struct world *world = world_open("den");
    enter(world, "g");
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        type(world, inputs[i]);
        assert_int_not_equal(world->model.question.kind, QUESTION_NONE);
        type(world, "n");
        assert_int_equal(world->model.reconnect.outbox.length, 0);
    }
    enter(world, "/join hall\ry");
    assert_string_equal(world->model.room.roster.room, "hall");
    world_close(world);
}

static void whatever_would_spend_the_daily_try_asks_once(void **state)
{
    (void)state;
    static const char *const inputs[] = {"n", "r", "u", "\t", "q", "b", "/solve\r", "/new\r"};
    struct world *world = world_open(NULL);
    memcpy(world->model.game.daily, "2027-01-31", sizeof world->model.game.daily);
    play_moves(world, 3);
    size_t sent = world->model.reconnect.outbox.length;
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        type(world, inputs[i]);
        assert_int_equal(world->model.question.kind, QUESTION_FIRST_TRY);
        type(world, "n");
        assert_int_equal(world->model.reconnect.outbox.length, sent);
    }
    type(world, "uyu");
    assert_int_equal(world->model.game.moves, 1);
    world_close(world);
}

static void a_rival_who_renames_keeps_their_board_and_their_row(void **state)
{
    (void)state;
    struct world *world = world_open("den");
    const struct room *room = &world->model.room;
    enter(world, "g");
    rival_asks(world, (struct request){REQUEST_HELLO, .as.hello.name = "bob"});
    settle(world);
    assert_string_equal(room->rivals[1].player, "bob");
    rival_asks(world, (struct request){REQUEST_FORFEIT});
    enter(world, "fy");
    rival_asks(world, (struct request){REQUEST_HELLO, .as.hello.name = "cyd"});
    settle(world);
    assert_int_equal(room->table.report.row_count, 2);
    world_close(world);
}

static void old_notices_do_not_come_back(void **state)
{
    (void)state;
    struct world *world = world_open("den");
    struct response bye = response_bye(BYE_SHUTDOWN);
    receive_response(&world->model, &bye, world->now);
    assert_true(feed_has(world, "stopping"));
    crash(world);
    settle(world);
    assert_false(feed_has(world, "stopping"));
    assert_true(feed_has(world, "joined afresh"));
    enter(world, "/join hall\r");
    assert_string_equal(world->model.feed.lines[0], "");
    world_close(world);
}

static void a_loss_is_shown_until_the_player_goes_on(void **state)
{
    (void)state;
    static const char *const next_boards[] = {"n", "r", "/start\r"};
    for (size_t i = 0; i < COUNT_OF(next_boards); i++) {
        struct world *world = world_open("den");
        enter(world, "n");
        play_moves(world, 3);
        crash(world);
        settle(world);
        rival_asks(world, (struct request){REQUEST_JOIN, .as.join.room = "den"});
        enter(world, "wasd");
        assert_true(feed_has(world, "had lost this game"));
        enter(world, next_boards[i]);
        assert_false(feed_has(world, "The server"));
        world_close(world);
    }
}

// Taking the gap round a board of 2 by 2 reaches every position.
static void solve_small_board(struct world *world)
{
    for (int i = 0; !game_is_solved(&world->model.game); i++)
        type(world, (const char[]){"wasd"[i % 4], '\0'});
}

static struct world *open_won_race(void)
{
    struct world *world = world_open("den");
    enter(world, "/setup 2 2\rg");
    solve_small_board(world);
    settle(world);
    rival_asks(world, (struct request){REQUEST_FORFEIT});
    settle(world);
    world->now += FINISH_GUARD_MS;
    return world;
}

static void a_room_that_was_not_kept_says_what_it_lost(void **state)
{
    (void)state;
    static const char *const losses[] = {"so its wins are gone. /setup keep",
                                         "so its wins and your role as host are gone"};
    for (size_t is_second = 0; is_second < COUNT_OF(losses); is_second++) {
        struct world *world = open_won_race();
        crash(world);
        if (is_second)
            rival_asks(world, (struct request){REQUEST_JOIN, .as.join.room = "den"});
        settle(world);
        assert_true(feed_has(world, losses[is_second]));
        world->model.feed = (struct feed){0};
        crash(world);
        settle(world);
        assert_false(feed_has(world, "not kept"));
        world_close(world);
    }
}

static void a_solve_that_missed_its_race_is_accounted_for(void **state)
{
    (void)state;
    for (int has_crashed = 0; has_crashed < 2; has_crashed++) {
        struct world *world = world_open("den");
        enter(world, "/setup 2 2 limit_ms 60000\rg");
        (has_crashed ? crash : cut)(world);
        solve_small_board(world);
        world->now += 61000;
        settle(world);
        assert_true(feed_has(world, has_crashed ? "race is lost" : "the solve is lost"));
        world_close(world);
    }
}

static void a_reset_shows_in_the_results(void **state)
{
    (void)state;
    struct world *world = open_won_race();
    enter(world, "/setup reset\r");
    assert_int_equal(model_scene(&world->model), SCENE_RESULTS);
    const struct report_row *winner = &world->model.room.table.report.rows[0];
    bool has_no_wins = false;
    for (size_t i = 0; i < COUNT_OF(winner->cells); i++)
        has_no_wins |= winner->cells[i] && strcmp(winner->cells[i], "0 wins") == 0;
    assert_true(has_no_wins);
    world_close(world);
}

static void a_void_race_names_the_win_that_stands(void **state)
{
    (void)state;
    struct world *world = world_open("den");
    struct response room = {RESPONSE_ROOM,
                            .as.room = {.room = "den", .voided = true, .win_stands = "Ada"}};
    receive_response(&world->model, &room, world->now);
    assert_true(feed_has(world, "void. Ada had already won it, and that win stands."));
    world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_goes_on_after_any_number_of_crashes),
        cmocka_unit_test(a_cut_at_any_point_of_a_restore_loses_nothing),
        cmocka_unit_test(crashes_and_cuts_lose_no_move_or_undo),
        cmocka_unit_test(a_busy_restore_is_sent_again),
        cmocka_unit_test(a_board_finished_offline_is_sent_before_the_next_is_dealt),
        cmocka_unit_test(moves_that_only_the_server_made_are_fetched),
        cmocka_unit_test(a_win_whose_reply_was_lost_is_recapped),
        cmocka_unit_test(a_long_game_can_be_taken_back_for_a_while),
        cmocka_unit_test(whatever_would_forfeit_asks_first),
        cmocka_unit_test(whatever_would_spend_the_daily_try_asks_once),
        cmocka_unit_test(a_rival_who_renames_keeps_their_board_and_their_row),
        cmocka_unit_test(old_notices_do_not_come_back),
        cmocka_unit_test(a_loss_is_shown_until_the_player_goes_on),
        cmocka_unit_test(a_room_that_was_not_kept_says_what_it_lost),
        cmocka_unit_test(a_solve_that_missed_its_race_is_accounted_for),
        cmocka_unit_test(a_reset_shows_in_the_results),
        cmocka_unit_test(a_void_race_names_the_win_that_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
