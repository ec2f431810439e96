#include "common/deal.h"
#include "common/memory.h"
#include "common/solver/wasted.h"
#include "common/splits.h"
#include "common/tempo.h"
#include "tests/unit/check.h"

enum {
    ORDERS = 362880 // of nine cells
};

static const struct solver_watch never;

static size_t number_of(const struct board *board)
{
    size_t number = 0;
    for (int cell = 0, cells = board_cells(board); cell < cells; cell++) {
        number *= (size_t)(cells - cell);
        for (int later = cell + 1; later < cells; later++)
            number += board->tiles[later] < board->tiles[cell];
    }
    return number;
}

// Gives each board's distance plus one, by number_of(), from a breadth-first search.
static uint8_t *distances_on_3_by_3(void)
{
    uint8_t *distances = memory_zeroed(ORDERS);
    struct board **queue = memory_zeroed(ORDERS * sizeof(struct board *));
    size_t count = 0;
    queue[count++] = board_solved(3, 3);
    distances[number_of(queue[0])] = 1;
    for (size_t i = 0; i < count; i++) {
        struct board *board = queue[i];
        uint8_t next = distances[number_of(board)] + 1;
        for (enum direction step = 0; step < DIRECTION_COUNT; step++) {
            if (!board_move(board, step))
                continue;
            uint8_t *distance = &distances[number_of(board)];
            if (!*distance) {
                *distance = next;
                queue[count++] = board_clone(board);
            }
            board_move(board, direction_opposite(step));
        }
        free(board);
    }
    free(queue);
    return distances;
}

// Wanders from the goal, and returns where that led. `back` gets the moves that undo it.
static struct board *wander(int rows, int cols, size_t moves, struct rng *rng, struct path *back)
{
    struct board *board = board_solved(rows, cols);
    struct path out = {0};
    while (out.length < moves) {
        enum direction step = (enum direction)rng_below(rng, DIRECTION_COUNT);
        bool is_return = out.length > 0 && out.steps[out.length - 1] == direction_opposite(step);
        if ((is_return && rng_below(rng, 8) > 0) || !board_move(board, step))
            continue;
        if (board_is_solved(board)) // A solve ends at its first win.
            board_move(board, direction_opposite(step));
        else
            path_add(&out, step);
    }
    while (out.length > 0)
        path_add(back, direction_opposite(out.steps[--out.length]));
    path_free(&out);
    return board;
}

TEST(wasted_moves_agree_with_a_breadth_first_search)
{
    uint8_t *distances = distances_on_3_by_3();
    struct rng rng = {1};
    for (size_t round = 0; round < 40; round++) {
        struct path path = {0};
        struct board *board = wander(3, 3, 1 + 2 * round, &rng, &path);
        struct wasted wasted = wasted_find(board, &path, NULL, never);
        assert_true(wasted.is_proven);
        size_t found = 0;
        for (size_t i = 0; i < path.length; i++) {
            int before = distances[number_of(board)];
            struct board *other = board_clone(board);
            board_move(board, path.steps[i]);
            if (distances[number_of(board)] > before) {
                assert_true(found < wasted.count);
                const struct wasted_move *move = &wasted.moves[found++];
                assert_int_equal(move->index, i);
                int gap = other->gap;
                assert_true(board_move(other, move->better));
                assert_int_equal(other->tiles[gap], move->better_tile);
                assert_int_equal(distances[number_of(other)], before - 1);
            }
            free(other);
        }
        assert_int_equal(found, wasted.count);
        free(wasted.moves);
        free(board);
        path_free(&path);
    }
    free(distances);
}

TEST(each_wasted_move_costs_two_over_par)
{
    static const struct shape sizes[] = {{2, 2}, {2, 5}, {4, 3}, {4, 4}};
    struct rng rng = {2};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct path path = {0};
        struct board *board = wander(sizes[i].rows, sizes[i].cols, 41, &rng, &path);
        struct solution best = solver_solve(board, SOLVER_BEST, NULL, never);
        struct wasted wasted = wasted_find(board, &path, NULL, never);
        assert_true(best.is_optimal && wasted.is_proven);
        assert_int_equal(path.length, best.path.length + 2 * wasted.count);
        free(wasted.moves);
        free(board);
        path_free(&best.path);
        path_free(&path);
    }
}

static bool always(void *context)
{
    (void)context;
    return true;
}

TEST(nothing_is_claimed_when_stopped_or_on_a_large_board)
{
    struct rng rng = {3};
    for (int side = 3; side <= 5; side++) {
        struct path path = {0};
        struct board *board = wander(side, side, 21, &rng, &path);
        struct wasted wasted =
            wasted_find(board, &path, NULL, side < 5 ? (struct solver_watch){always} : never);
        assert_false(wasted.is_proven);
        assert_int_equal(wasted.count, 0);
        free(wasted.moves);
        free(board);
        path_free(&path);
    }
}

// The board is the one that these moves solve.
static struct splits splits_of(int rows, int cols, const char *notation)
{
    struct path path = {0};
    for (struct path_run run; path_read_run(&notation, &run);)
        while (run.count-- > 0)
            path_add(&path, run.direction);
    struct board *board = board_solved(rows, cols);
    for (size_t i = path.length; i-- > 0;)
        assert_true(board_move(board, direction_opposite(path.steps[i])));
    struct splits splits = splits_find(board, &path, splits_method_of(board, &path));
    free(board);
    path_free(&path);
    return splits;
}

static void assert_splits(struct splits splits, enum split_method method, int count,
                          const size_t *ends)
{
    assert_int_equal(splits.method, method);
    assert_int_equal(splits.count, count);
    assert_memory_equal(splits.ends, ends, (size_t)count * sizeof *ends);
}

TEST(splits_follow_the_method_that_was_used)
{
    // The gap snakes along each row in turn.
    assert_splits(splits_of(4, 4, "R3UL3UR3UL3"), SPLIT_BY_ROWS, 3, (size_t[]){4, 8, 15});
    // It goes along the top and down the left, and only then through the second row.
    assert_splits(splits_of(4, 4, "R3U3LD2L2U2"), SPLIT_BY_FRINGE, 2, (size_t[]){7, 13});
    assert_splits(splits_of(5, 5, "R4U4LD3L3U3"), SPLIT_BY_FRINGE, 3, (size_t[]){9, 16, 18});
    assert_splits(splits_of(3, 3, "R2U2L2"), SPLIT_BY_ROWS, 2, (size_t[]){3, 6});
    assert_splits(splits_of(2, 5, "UL4"), SPLIT_BY_ROWS, 1, (size_t[]){5});
}

TEST(a_part_ends_when_it_is_first_in_place)
{
    assert_splits(splits_of(4, 4, "L"), SPLIT_BY_ROWS, 3, (size_t[]){0, 0, 1});
    assert_splits(splits_of(3, 3, "ULDULU"), SPLIT_BY_ROWS, 2, (size_t[]){1, 6});
}

TEST(pauses_and_pace_come_from_the_times)
{
    const int64_t times[] = {0, 100, 100, 700, 710, 730, 760, 800, 1500};
    struct pause pauses[TEMPO_MAX_PAUSES];
    assert_int_equal(tempo_find_pauses(times, COUNT_OF(times), pauses), 5);
    const struct pause longest[] = {{9, 700}, {4, 600}, {2, 100}, {8, 40}, {7, 30}};
    assert_memory_equal(pauses, longest, sizeof longest);

    struct pace_slice pace[TEMPO_MAX_SLICES];
    assert_int_equal(tempo_find_pace(times, COUNT_OF(times), pace), 3);
    assert_true(pace[1].ms == 1000 && pace[1].move == 8 && pace[1].tps == 10);
    assert_true(pace[2].ms == 1500 && pace[2].move == 9);
    assert_int_equal(tempo_find_pace((int64_t[]){0, 1000000}, 2, pace), TEMPO_MAX_SLICES);
    assert_int_equal(tempo_find_pace(times, 1, pace), 0);
    assert_int_equal(tempo_find_pauses(times, 1, pauses), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wasted_moves_agree_with_a_breadth_first_search),
        cmocka_unit_test(each_wasted_move_costs_two_over_par),
        cmocka_unit_test(nothing_is_claimed_when_stopped_or_on_a_large_board),
        cmocka_unit_test(splits_follow_the_method_that_was_used),
        cmocka_unit_test(a_part_ends_when_it_is_first_in_place),
        cmocka_unit_test(pauses_and_pace_come_from_the_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
