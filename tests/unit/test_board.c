#include "tests/unit/check.h"

static bool solvable_by_inversions(const struct board *board)
{
    int inversions = 0;
    for (int one = 0; one < board_cells(board); one++)
        for (int other = one + 1; other < board_cells(board); other++)
            inversions += board->tiles[other] && board->tiles[one] > board->tiles[other];
    int rows_below = board->rows - 1 - board->gap / board->cols;
    return (inversions + (board->cols - 1) * rows_below) % 2 == 0;
}

// The board's place among all orders of its tiles.
static int rank_of(const struct board *board)
{
    int rank = 0;
    for (int one = 0; one < board_cells(board); one++) {
        rank *= board_cells(board) - one;
        for (int other = one + 1; other < board_cells(board); other++)
            rank += board->tiles[other] < board->tiles[one];
    }
    return rank;
}

static void search_from_goal(int rows, int cols, int orders, bool *reached)
{
    struct board **queue = memory_zeroed((size_t)orders * sizeof(struct board *));
    int count = 0;
    queue[count++] = board_solved(rows, cols);
    reached[rank_of(queue[0])] = true;
    for (int next = 0; next < count; next++) {
        for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
            struct board *moved = board_clone(queue[next]);
            if (board_move(moved, direction) && !reached[rank_of(moved)]) {
                reached[rank_of(moved)] = true;
                queue[count++] = moved;
            } else {
                free(moved);
            }
        }
        free(queue[next]);
    }
    assert_int_equal(count, orders / 2);
    free(queue);
}

static void check_every_order(struct board *board, int from, const bool *reached)
{
    if (from == board_cells(board))
        assert_int_equal(board_is_solvable(board), reached[rank_of(board)]);
    for (int cell = from; cell < board_cells(board); cell++) {
        board_swap(board, from, cell);
        check_every_order(board, from + 1, reached);
        board_swap(board, from, cell);
    }
}

TEST(solvable_means_reachable_by_search)
{
    static const struct {
        int rows, cols, orders;
    } sizes[] = {{2, 2, 24},    {2, 3, 720},   {3, 2, 720},
                 {2, 4, 40320}, {4, 2, 40320}, {3, 3, 362880}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        bool *reached = memory_zeroed((size_t)sizes[i].orders);
        search_from_goal(sizes[i].rows, sizes[i].cols, sizes[i].orders, reached);
        struct board *board = board_solved(sizes[i].rows, sizes[i].cols);
        check_every_order(board, 0, reached);
        free(board);
        free(reached);
    }
}

TEST(solvable_agrees_with_the_inversion_rule_at_every_size)
{
    struct rng rng = {1};
    for (int rows = BOARD_MIN_SIDE; rows <= BOARD_MAX_SIDE; rows++) {
        for (int cols = BOARD_MIN_SIDE; cols <= BOARD_MAX_SIDE; cols++) {
            struct board *board = board_solved(rows, cols);
            for (int cell = rows * cols - 1; cell > 0; cell--)
                board_swap(board, cell, rng_below(&rng, cell + 1));
            assert_int_equal(board_is_solvable(board), solvable_by_inversions(board));
            free(board);
        }
    }
}

TEST(moves_keep_the_gap_and_the_misplaced_count_true)
{
    struct rng rng = {2};
    for (int round = 0; round < 100; round++) {
        struct board *board = board_solved(2 + rng_below(&rng, 4), 2 + rng_below(&rng, 4));
        for (int step = 0; step < 200; step++) {
            int before = board_distance(board);
            bool moved = board_move(board, rng_below(&rng, DIRECTION_COUNT));
            int misplaced = 0;
            for (int cell = 0; cell < board_cells(board); cell++)
                misplaced += board->tiles[cell] && board->tiles[cell] != cell + 1;
            assert_int_equal(board->misplaced, misplaced);
            assert_int_equal(board->gap, board_find(board, BOARD_GAP));
            assert_int_equal(abs(board_distance(board) - before), moved);
            assert_int_equal(board_is_solved(board), board_distance(board) == 0);
        }
        free(board);
    }
}

TEST(a_direction_is_the_way_the_tile_goes)
{
    static const char *const after[DIRECTION_COUNT] = {
        [DIRECTION_UP] = "1 2 3/4 7 5/6 0 8",
        [DIRECTION_DOWN] = "1 0 3/4 2 5/6 7 8",
        [DIRECTION_LEFT] = "1 2 3/4 5 0/6 7 8",
        [DIRECTION_RIGHT] = "1 2 3/0 4 5/6 7 8",
    };
    struct board *board = board_of("1 2 3/4 0 5/6 7 8");
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        assert_true(board_move(board, direction));
        assert_layout(board, after[direction]);
        assert_true(board_move(board, direction_opposite(direction)));
        assert_layout(board, "1 2 3/4 0 5/6 7 8");
    }
    free(board);
}

TEST(a_slide_brings_the_gap_to_any_cell_in_line_with_it)
{
    struct board *start = board_of("1 2 3 4/5 0 6 7/8 9 10 11");
    static const int lengths[] = {0, 1, 0, 0, 1, 0, 1, 2, 0, 1, 0, 0};
    for (int cell = 0; cell < board_cells(start); cell++) {
        struct board *board = board_clone(start);
        enum direction direction = DIRECTION_UP;
        assert_int_equal(board_slide_length(board, cell, &direction), lengths[cell]);
        for (int step = 0; step < lengths[cell]; step++)
            assert_true(board_move(board, direction));
        assert_int_equal(board->gap, lengths[cell] ? cell : start->gap);
        assert_int_equal(board_equal(board, start), lengths[cell] == 0);
        free(board);
    }
    free(start);
}

TEST(the_same_tiles_in_another_shape_are_another_board)
{
    struct board *wide = board_solved(2, 3);
    struct board *tall = board_solved(3, 2);
    assert_false(board_equal(wide, tall));
    free(wide);
    free(tall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solvable_means_reachable_by_search),
        cmocka_unit_test(solvable_agrees_with_the_inversion_rule_at_every_size),
        cmocka_unit_test(moves_keep_the_gap_and_the_misplaced_count_true),
        cmocka_unit_test(a_direction_is_the_way_the_tile_goes),
        cmocka_unit_test(a_slide_brings_the_gap_to_any_cell_in_line_with_it),
        cmocka_unit_test(the_same_tiles_in_another_shape_are_another_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
