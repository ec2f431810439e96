#include <stdio.h>

#include "common/deal.h"
#include "common/solver/solver.h"
#include "common/solver/whole.h"
#include "tests/unit/check.h"

static const struct solver_watch never = {0};

static struct board *deal_numbered(int rows, int cols, int shuffle, int number)
{
    struct deal deal = {.rows = rows, .cols = cols, .shuffle = shuffle};
    snprintf(deal.seed, sizeof deal.seed, "%d", number);
    return deal_board(&deal);
}

struct outcome {
    size_t moves;
    bool is_optimal;
};

// Asserts that the answer is legal, and wins on its last move and no sooner.
static struct outcome solve(const struct board *start, enum solver_effort effort,
                            struct solver_watch watch)
{
    struct solution solution = solver_solve(start, effort, NULL, watch);
    struct board *board = board_clone(start);
    for (size_t i = 0; i < solution.path.length; i++)
        if (board_is_solved(board) || !board_move(board, solution.path.steps[i]))
            fail_msg("move %zu is wrong, on %d by %d", i, board->rows, board->cols);
    assert_true(board_is_solved(board));
    struct outcome outcome = {solution.path.length, solution.is_optimal};
    free(board);
    path_free(&solution.path);
    return outcome;
}

// Ends at -1 if the solver stopped when told, and did not ask again.
struct countdown {
    int asks_left;
};

static bool stop_at_zero(void *context)
{
    struct countdown *countdown = context;
    return countdown->asks_left-- <= 0;
}

TEST(a_solved_board_takes_no_moves)
{
    for (int side = 2; side <= 6; side++) {
        for (enum solver_effort effort = SOLVER_PLAIN; effort <= SOLVER_BEST; effort++) {
            struct board *board = board_solved(side, side);
            struct outcome outcome = solve(board, effort, never);
            assert_int_equal(outcome.moves, 0);
            assert_true(outcome.is_optimal);
            free(board);
        }
    }
}

TEST(the_plain_method_solves_every_shape)
{
    for (int rows = BOARD_MIN_SIDE; rows <= BOARD_MAX_SIDE; rows++) {
        for (int cols = BOARD_MIN_SIDE; cols <= BOARD_MAX_SIDE; cols++) {
            for (int number = 0; number < (rows * cols <= 36 ? 30 : 1); number++) {
                // Large shapes take turns at the slower, uniform deal.
                bool is_uniform = rows * cols <= 200 || (rows + 2 * cols) % 12 == 0;
                struct board *board = deal_numbered(rows, cols, is_uniform ? 0 : 300, number);
                solve(board, SOLVER_PLAIN, never);
                free(board);
            }
        }
    }
}

TEST(searching_beats_the_plain_method)
{
    static const struct shape shapes[] = {{2, 8}, {5, 3},  {4, 4},  {4, 5},  {5, 5},  {6, 5},
                                          {7, 9}, {2, 32}, {32, 3}, {13, 6}, {32, 32}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct board *board = deal_numbered(shapes[i].rows, shapes[i].cols, 0, 1);
        assert_in_range(solve(board, SOLVER_QUICK, never).moves, board_distance(board),
                        solve(board, SOLVER_PLAIN, never).moves - 1);
        free(board);
    }
}

TEST(a_quick_answer_is_repeatable_and_shorter_than_the_record)
{
    struct board *board = deal_numbered(10, 10, 0, 1);
    struct outcome outcome = solve(board, SOLVER_QUICK, never);
    assert_in_range(outcome.moves, board_distance(board), 1569);
    assert_false(outcome.is_optimal);
    assert_int_equal(solve(board, SOLVER_QUICK, never).moves, outcome.moves);
    free(board);
}

TEST(a_few_moves_from_solved_is_optimal_at_any_size)
{
    struct rng rng = {1};
    for (int number = 0; number < 100; number++) {
        int rows = BOARD_MIN_SIDE + rng_below(&rng, BOARD_MAX_SIDE - 1);
        int cols = BOARD_MIN_SIDE + rng_below(&rng, BOARD_MAX_SIDE - 1);
        int shuffle = 1 + rng_below(&rng, 24);
        struct board *board = deal_numbered(rows, cols, shuffle, number);
        struct outcome outcome = solve(board, SOLVER_QUICK, never);
        assert_true(outcome.is_optimal);
        assert_in_range(outcome.moves, 1, shuffle + 1);
        free(board);
    }
}

TEST(twelve_cells_are_always_optimal)
{
    static const struct shape shapes[] = {{2, 5}, {5, 2}, {2, 6}, {6, 2}, {3, 4}, {4, 3}};
    for (size_t i = 0; i < 3 * COUNT_OF(shapes); i++) {
        struct shape shape = shapes[i % COUNT_OF(shapes)];
        struct board *board = deal_numbered(shape.rows, shape.cols, 0, (int)i);
        assert_true(solve(board, SOLVER_QUICK, never).is_optimal);
        free(board);
    }
}

TEST(a_stopped_search_still_answers_and_claims_nothing)
{
    static const struct shape shapes[] = {{2, 8}, {4, 4}, {5, 5}, {3, 20}, {12, 12}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct board *board = deal_numbered(shapes[i].rows, shapes[i].cols, 0, 1);
        for (int asks = 0; asks <= 121; asks = asks * 3 + 1) {
            if (asks > 4 && board_cells(board) <= 16)
                break; // it might finish a proof
            struct countdown countdown = {asks};
            struct solver_watch watch = {stop_at_zero, &countdown};
            assert_false(solve(board, SOLVER_BEST, watch).is_optimal);
            assert_int_equal(countdown.asks_left, -1);
        }
        free(board);
    }
}

// Its fewest is 80, which is the most that any 4 by 4 needs.
TEST(the_hardest_board_gets_a_short_answer_whenever_it_is_stopped)
{
    struct problem problem;
    struct board *board =
        layout_parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", (struct shape){0}, &problem);
    for (int asks = 0; asks <= 121; asks = asks * 3 + 1) {
        struct solver_watch watch = {stop_at_zero, &(struct countdown){asks}};
        assert_in_range(solve(board, SOLVER_BEST, watch).moves, 80, 88);
    }
    struct solver_watch cancelled = {stop_at_zero, &(struct countdown){0}, stop_at_zero};
    assert_true(solve(board, SOLVER_BEST, cancelled).moves > 88);
    free(board);
}

static size_t whole_moves(const struct board *board, int passes)
{
    struct remainder remainder = remainder_start(board);
    assert_true(whole_solve(&remainder, 100000, passes, &(struct meter){0}));
    assert_true(board_is_solved(remainder.board));
    struct path path = remainder_finish(&remainder);
    size_t moves = path.length;
    path_free(&path);
    return moves;
}

TEST(searching_the_ending_again_shortens_a_solution)
{
    size_t saved = 0;
    for (int number = 0; number < 4; number++) {
        struct board *board = deal_numbered(6, 6, 0, number);
        size_t first = whole_moves(board, 1);
        size_t later = whole_moves(board, 3);
        assert_in_range(later, board_distance(board), first);
        saved += first - later;
        free(board);
    }
    assert_true(saved > 0);
}

TEST(building_the_tables_can_be_stopped)
{
    assert_in_range(solver_tables_size(), 1, 64000000);
    uint8_t *tables = memory_zeroed(solver_tables_size());
    struct countdown countdown = {3};
    assert_false(solver_tables_build(tables, (struct solver_watch){stop_at_zero, &countdown}));
    assert_int_equal(countdown.asks_left, -1);
    free(tables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solved_board_takes_no_moves),
        cmocka_unit_test(the_plain_method_solves_every_shape),
        cmocka_unit_test(searching_beats_the_plain_method),
        cmocka_unit_test(a_quick_answer_is_repeatable_and_shorter_than_the_record),
        cmocka_unit_test(a_few_moves_from_solved_is_optimal_at_any_size),
        cmocka_unit_test(twelve_cells_are_always_optimal),
        cmocka_unit_test(a_stopped_search_still_answers_and_claims_nothing),
        cmocka_unit_test(the_hardest_board_gets_a_short_answer_whenever_it_is_stopped),
        cmocka_unit_test(searching_the_ending_again_shortens_a_solution),
        cmocka_unit_test(building_the_tables_can_be_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
