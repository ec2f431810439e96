// Ranking, histories and snapshots of attempts, without a hub.
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/rng.h"
#include "server/game/play/attempt_messages.h"
#include "server/game/play/attempt_snapshot.h"

static void each_fact_gives_its_ranking(void **state)
{
    (void)state;
    static const struct {
        struct ranking_facts facts;
        struct ranking expected;
    } cases[] = {
        {{RANKED, 2}, {RANKED, RANK_BY_BOTH, RANK_BY_BOTH, true}},
        {{RANKED, 1}, {UNRANKED_ONE_REQUEST, RANK_BY_MOVES, RANK_BY_MOVES, true}},
        {{RANKED, 2, .is_assisted = true}, {UNRANKED_ASSISTED, RANK_NONE, RANK_NONE, true}},
        {{RANKED, 2, .has_undone = true}, {UNRANKED_UNDO, RANK_NONE, RANK_NONE, true}},
        {{RANKED, 2, .is_too_long = true}, {UNRANKED_TOO_LONG, RANK_NONE, RANK_NONE, true}},
        {{RANKED, 2, .is_assisted = true, .has_result = true}, {UNRANKED_ASSISTED}},
        {{UNRANKED_SHUFFLE, 2}, {UNRANKED_SHUFFLE, RANK_NONE, RANK_BY_BOTH}},
        {{UNRANKED_CHOSEN_SEED, 1}, {UNRANKED_CHOSEN_SEED, RANK_NONE, RANK_BY_MOVES}},
        {{UNRANKED_DAILY, 2}, {UNRANKED_DAILY, RANK_NONE, RANK_BY_BOTH}},
        {{UNRANKED_DAILY, 2, .has_undone = true}, {UNRANKED_UNDO}},
        {{UNRANKED_DAILY, 2, .is_repeat = true}, {UNRANKED_REPEAT}},
        {{UNRANKED_DAILY, 2, .is_late = true}, {UNRANKED_LATE, RANK_NONE, RANK_BY_MOVES}},
        {{RANKED, 1, .is_late = true}, {UNRANKED_LATE, RANK_BY_MOVES, RANK_BY_MOVES, true}},
        {{UNRANKED_LAYOUT, 2, .is_late = true}, {UNRANKED_LAYOUT}},
        {{UNRANKED_LAYOUT, 2}, {UNRANKED_LAYOUT}},
        {{UNRANKED_REPEAT, 2}, {UNRANKED_REPEAT}},
        {{UNRANKED_BOT, 2}, {UNRANKED_BOT}},
        {{UNRANKED_RESTORED, 2}, {UNRANKED_RESTORED}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct ranking solved = ranking_of(&cases[i].facts, true);
        assert_int_equal(solved.reason, cases[i].expected.reason);
        assert_int_equal(solved.size_rank, cases[i].expected.size_rank);
        assert_int_equal(solved.seed_rank, cases[i].expected.seed_rank);
        assert_int_equal(solved.is_averaged, cases[i].expected.is_averaged);

        struct ranking given_up = ranking_of(&cases[i].facts, false);
        assert_int_equal(given_up.size_rank, RANK_NONE);
        assert_int_equal(given_up.seed_rank, RANK_NONE);
        assert_int_equal(given_up.is_averaged, solved.is_averaged);
    }
}

static struct attempt *begin(struct shares *pool)
{
    struct puzzle puzzle = {.mode = &mode_practice, .deal = {4, 4, 0, "a"}};
    puzzle.start = deal_board(&puzzle.deal);
    return attempt_create(puzzle, pool, 0);
}

static void wander(struct attempt *attempt, struct rng *rng, int64_t moves, int64_t now)
{
    struct problem ignored;
    while (attempt_move_count(attempt) < moves) {
        struct move_request move = {.dir = direction_words[rng_below(rng, DIRECTION_COUNT)]};
        attempt_move(attempt, &move, (struct arrival){now}, &ignored);
    }
}

static void a_history_that_is_too_long_is_let_go(void **state)
{
    (void)state;
    struct shares pool = {0};
    struct attempt *attempt = begin(&pool);
    struct rng rng = {1};
    wander(attempt, &rng, 10000, 0);
    assert_non_null(attempt_history(attempt));
    wander(attempt, &rng, 10001, 0);
    assert_null(attempt_history(attempt));
    assert_int_equal(attempt_ranking(attempt).reason, UNRANKED_TOO_LONG);
    assert_int_equal(pool.held, 0);

    struct attempt_snapshot snapshot = attempt_snapshot_take(attempt, 0);
    struct attempt *again = attempt_snapshot_restore(&snapshot, &pool, 0);
    assert_true(board_equal(attempt_board(again), attempt_board(attempt)));
    assert_int_equal(attempt_ranking(again).reason, UNRANKED_TOO_LONG);
    attempt_snapshot_free(&snapshot);
    attempt_destroy(again);
    attempt_destroy(attempt);
}

static void a_snapshot_gives_back_the_same_attempt_on_another_clock(void **state)
{
    (void)state;
    struct shares pool = {0};
    for (uint64_t seed = 1; seed <= 200; seed++) {
        struct rng rng = {seed};
        struct attempt *attempt = begin(&pool);
        wander(attempt, &rng, rng_below(&rng, 3), 700);
        wander(attempt, &rng, rng_below(&rng, 40), 900);
        struct attempt_snapshot snapshot = attempt_snapshot_take(attempt, 1000);
        struct attempt *again = attempt_snapshot_restore(&snapshot, &pool, 50000);

        struct state_response before = attempt_state_message(attempt, 1005);
        struct state_response after = attempt_state_message(again, 50005);
        assert_true(board_equal(attempt_board(again), attempt_board(attempt)));
        assert_int_equal(after.moves, before.moves);
        assert_int_equal(after.slides, before.slides);
        assert_int_equal(after.elapsed_ms, before.elapsed_ms);
        assert_int_equal(attempt_total_ms(again, 50005), 1005);
        assert_int_equal(attempt_ranking(again).reason, attempt_ranking(attempt).reason);
        for (int64_t i = 0; i < before.moves; i++)
            assert_int_equal(attempt_history(again)[i].ms, attempt_history(attempt)[i].ms);
        attempt_snapshot_free(&snapshot);
        attempt_destroy(again);
        attempt_destroy(attempt);
    }
    assert_int_equal(pool.held, 0);
}

static void a_snapshot_with_an_illegal_move_gives_nothing(void **state)
{
    (void)state;
    struct shares pool = {0};
    struct attempt *attempt = begin(&pool);
    wander(attempt, &(struct rng){1}, 4, 0);
    struct attempt_snapshot snapshot = attempt_snapshot_take(attempt, 0);
    for (int i = 0; i < 4; i++)
        snapshot.history[i].direction = DIRECTION_UP;
    assert_null(attempt_snapshot_restore(&snapshot, &pool, 0));
    attempt_snapshot_free(&snapshot);
    attempt_destroy(attempt);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fact_gives_its_ranking),
        cmocka_unit_test(a_history_that_is_too_long_is_let_go),
        cmocka_unit_test(a_snapshot_gives_back_the_same_attempt_on_another_clock),
        cmocka_unit_test(a_snapshot_with_an_illegal_move_gives_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
