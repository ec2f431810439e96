// Holds the solver's proofs and tables to breadth-first search.
#include <stdio.h>

#include "common/deal.h"
#include "common/solver/exact.h"
#include "tests/unit/check.h"

enum {
    CENSUS_MAX = 200000,
    SLOT_BITS = 19,
};

static const struct solver_watch never = {0};

// The boards nearest to solved, nearest first, at four bits a cell.
struct census {
    struct board *board;
    int count;
    uint64_t codes[CENSUS_MAX];
    uint8_t depths[CENSUS_MAX];
    uint64_t slots[1 << SLOT_BITS];
};

static void census_add(struct census *census, int depth)
{
    uint64_t code = 0;
    for (int cell = 0; cell < board_cells(census->board); cell++)
        code |= (uint64_t)census->board->tiles[cell] << 4 * cell;
    size_t slot = code * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SLOT_BITS);
    while (census->slots[slot] && census->slots[slot] != code)
        slot = (slot + 1) % COUNT_OF(census->slots);
    if (census->slots[slot] || census->count == CENSUS_MAX)
        return;
    census->slots[slot] = census->codes[census->count] = code;
    census->depths[census->count++] = (uint8_t)depth;
}

// Valid until the next call.
static const struct board *census_board(struct census *census, int index)
{
    struct board *board = census->board;
    for (int cell = 0; cell < board_cells(board); cell++)
        board_swap(board, cell, board_find(board, (int)(census->codes[index] >> 4 * cell & 15)));
    return board;
}

static struct census *census_take(int rows, int cols)
{
    struct census *census = memory_zeroed(sizeof *census);
    census->board = board_solved(rows, cols);
    census_add(census, 0);
    for (int i = 0; i < census->count && census->count < CENSUS_MAX; i++) {
        census_board(census, i);
        for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
            if (board_move(census->board, direction)) {
                census_add(census, census->depths[i] + 1);
                board_move(census->board, direction_opposite(direction));
            }
        }
    }
    return census;
}

static void census_free(struct census *census)
{
    free(census->board);
    free(census);
}

// Frees the path.
static void assert_solves_in(const struct board *start, struct path path, size_t moves)
{
    struct board *board = board_clone(start);
    assert_true(path_apply(&path, board));
    assert_true(board_is_solved(board));
    assert_int_equal(path.length, moves);
    free(board);
    path_free(&path);
}

static void assert_optimal(const struct board *board, const uint8_t *tables, size_t fewest)
{
    struct solution solution = solver_solve(board, SOLVER_BEST, tables, never);
    assert_true(solution.is_optimal);
    assert_solves_in(board, solution.path, fewest);
}

// Starts from a poor solution, so that the search must find the shortest by itself.
static void assert_patterns_find(const struct board *board, const struct patterns *patterns,
                                 const uint8_t *tables, size_t fewest)
{
    struct path path = solver_solve(board, SOLVER_PLAIN, NULL, never).path;
    assert_true(exact_by_patterns(board, patterns, tables, &path, INT64_MAX, &(struct meter){0}));
    assert_solves_in(board, path, fewest);
}

// Checks the estimate on every board, and the searches on about `samples` and the last two.
static void check_census(struct census *census, const struct patterns *patterns,
                         const uint8_t *tables, const uint8_t *stored, int samples)
{
    struct rng rng = {1};
    for (int i = 0; i < census->count; i++) {
        const struct board *board = census_board(census, i);
        uint64_t placing = patterns_placing(patterns, board->tiles);
        uint8_t entries[PATTERN_MAX_GROUPS] = {0};
        patterns_look_up(patterns, tables, placing, entries);
        int extra = patterns_extra_moves(patterns, entries, board->gap);
        assert_in_range(board_distance(board) + extra, 0, census->depths[i]);
        if (rng_below(&rng, census->count) < samples || i >= census->count - 2) {
            assert_optimal(board, stored, census->depths[i]);
            assert_patterns_find(board, patterns, tables, census->depths[i]);
        }
    }
}

static void check_shape(int rows, int cols, int count, int hardest, int samples)
{
    struct census *census = census_take(rows, cols);
    assert_int_equal(census->count, count);
    if (count < CENSUS_MAX)
        assert_int_equal(census->depths[count - 1], hardest);
    struct patterns patterns = patterns_small(rows, cols);
    uint8_t *tables = memory_zeroed(patterns.size);
    assert_true(patterns_build(&patterns, tables, &(struct meter){0}));
    check_census(census, &patterns, tables, NULL, samples);
    free(tables);
    census_free(census);
}

TEST(every_board_of_up_to_six_cells_is_optimal)
{
    check_shape(2, 2, 12, 6, 12);
    check_shape(2, 3, 360, 21, 360);
    check_shape(3, 2, 360, 21, 360);
}

TEST(samples_and_the_hardest_of_eight_and_nine_cells_are_optimal)
{
    check_shape(2, 4, 20160, 36, 100);
    check_shape(4, 2, 20160, 36, 100);
    check_shape(3, 3, 181440, 31, 300);
}

TEST(the_nearest_boards_of_twelve_cells_are_optimal)
{
    check_shape(2, 6, CENSUS_MAX, 0, 50);
    check_shape(4, 3, CENSUS_MAX, 0, 50);
}

// Beyond the reach of a census, Manhattan distance is the judge.
static void check_against_distance(const struct patterns *patterns, const uint8_t *tables,
                                   const uint8_t *stored, int shuffle)
{
    for (int number = 0; number < 20; number++) {
        struct deal deal = {.rows = patterns->rows, .cols = patterns->cols, .shuffle = shuffle};
        snprintf(deal.seed, sizeof deal.seed, "%d", number);
        struct board *board = deal_board(&deal);
        struct path path = solver_solve(board, SOLVER_PLAIN, NULL, never).path;
        assert_true(exact_by_distance(board, &path, INT64_MAX, &(struct meter){0}));
        assert_optimal(board, stored, path.length);
        assert_patterns_find(board, patterns, tables, path.length);
        path_free(&path);
        free(board);
    }
}

// These are far enough from solved that a depth holds several batches of boards.
TEST(random_boards_of_twelve_cells_are_optimal)
{
    struct patterns patterns = patterns_small(3, 4);
    uint8_t *tables = memory_zeroed(patterns.size);
    assert_true(patterns_build(&patterns, tables, &(struct meter){0}));
    check_against_distance(&patterns, tables, NULL, 0);
    free(tables);
}

TEST(the_stored_tables_never_overestimate_and_match_their_version)
{
    uint8_t *tables = memory_zeroed(solver_tables_size());
    assert_true(solver_tables_build(tables, never));
    // Stored copies are trusted by version: when the hash changes, so must the version.
    assert_int_equal(SOLVER_TABLES_VERSION, 1);
    assert_int_equal(rng_hash(tables, solver_tables_size()), UINT64_C(0x587bbd1cfef65d91));

    struct patterns patterns = patterns_stored();
    struct census *census = census_take(4, 4);
    check_census(census, &patterns, tables, tables, 50);
    census_free(census);
    check_against_distance(&patterns, tables, tables, 40);
    free(tables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_board_of_up_to_six_cells_is_optimal),
        cmocka_unit_test(samples_and_the_hardest_of_eight_and_nine_cells_are_optimal),
        cmocka_unit_test(the_nearest_boards_of_twelve_cells_are_optimal),
        cmocka_unit_test(random_boards_of_twelve_cells_are_optimal),
        cmocka_unit_test(the_stored_tables_never_overestimate_and_match_their_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
