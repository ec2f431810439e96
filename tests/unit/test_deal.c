#include <stdio.h>

#include "common/ascii.h"
#include "common/deal.h"
#include "tests/unit/check.h"

static struct board *deal_numbered(int rows, int cols, int shuffle, int number)
{
    struct deal deal = {.rows = rows, .cols = cols, .shuffle = shuffle};
    snprintf(deal.seed, sizeof deal.seed, "%d", number);
    return deal_board(&deal);
}

static int next_number(char **line)
{
    int64_t number = 0;
    assert_true(ascii_parse_number(strsep(line, "\t"), &number));
    return (int)number;
}

TEST(deals_match_the_frozen_vectors)
{
    FILE *file = memory_check(fopen(memory_check(getenv("DEAL_VECTORS")), "r"));
    char line[8192];
    int count = 0;
    assert_non_null(fgets(line, sizeof line, file)); // the heading
    for (; fgets(line, sizeof line, file); count++) {
        char *rest = line;
        struct deal deal = {0};
        deal.rows = next_number(&rest);
        deal.cols = next_number(&rest);
        deal.shuffle = next_number(&rest);
        snprintf(deal.seed, sizeof deal.seed, "%s", strsep(&rest, "\t"));
        struct board *board = deal_board(&deal);
        assert_layout(board, ascii_trim(rest));
        free(board);
    }
    fclose(file);
    assert_true(count >= 37);
}

TEST(the_generator_is_fnv_1a_and_splitmix64)
{
    assert_int_equal(rng_hash(BYTES("a")), UINT64_C(0xaf63dc4c8601ec8c));
    assert_int_equal(rng_hash(BYTES("foobar")), UINT64_C(0x85944171f73967e8));
    struct rng rng = {0};
    assert_int_equal(rng_next(&rng), UINT64_C(0xe220a8397b1dcdaf));
    assert_int_equal(rng_next(&rng), UINT64_C(0x6e789e6aa1b965f4));
}

TEST(every_size_deals_solvable_unsolved_boards)
{
    for (int rows = BOARD_MIN_SIDE; rows <= BOARD_MAX_SIDE; rows++) {
        for (int cols = BOARD_MIN_SIDE; cols <= BOARD_MAX_SIDE; cols++) {
            for (int easy = 0; easy <= 1; easy++) {
                struct board *board =
                    deal_numbered(rows, cols, easy ? deal_easy_shuffle(rows, cols) : 0, 1);
                assert_int_equal(board->rows, rows);
                assert_int_equal(board->cols, cols);
                assert_true(board_is_solvable(board));
                assert_false(board_is_solved(board));
                free(board);
            }
        }
    }
}

// Asserts that exactly `boards` boards come up, and returns chi-squared for their counts.
static double chi_squared(int rows, int cols, int boards)
{
    enum {
        EACH = 100,
        KEYS = 1 << 18
    };
    int *counts = memory_zeroed(KEYS * sizeof *counts);
    for (int number = 0; number < boards * EACH; number++) {
        struct board *board = deal_numbered(rows, cols, 0, number);
        int key = 0;
        for (int cell = 0; cell < rows * cols; cell++)
            key = key * 8 + board->tiles[cell];
        counts[key]++;
        free(board);
    }
    double sum = 0;
    int seen = 0;
    for (int key = 0; key < KEYS; key++) {
        seen += counts[key] > 0;
        sum += counts[key] ? (counts[key] - EACH) * (counts[key] - EACH) / (double)EACH : 0;
    }
    free(counts);
    assert_int_equal(seen, boards);
    return sum;
}

TEST(small_deals_are_uniform)
{
    // A fair deal passes these bounds 999 times in 1,000.
    assert_true(chi_squared(2, 2, 11) < 29.6);
    assert_true(chi_squared(2, 3, 359) < 446);
    assert_true(chi_squared(3, 2, 359) < 446);
}

TEST(large_deals_are_as_far_from_solved_as_chance_puts_them)
{
    static const struct {
        int side, low, high; // the mean Manhattan distance, in tenths
    } sizes[] = {{3, 137, 143}, {4, 365, 375}, {10, 6480, 6540}};
    enum {
        DEALS = 2000
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        int total = 0;
        for (int number = 0; number < DEALS; number++) {
            struct board *board = deal_numbered(sizes[i].side, sizes[i].side, 0, number);
            total += board_distance(board);
            free(board);
        }
        assert_in_range(total * 10 / DEALS, sizes[i].low, sizes[i].high);
    }
}

TEST(a_shuffle_goes_that_many_moves_and_never_straight_back)
{
    for (int number = 0; number < 600; number++) {
        int shuffle = 1 + number % 30;
        struct board *board = deal_numbered(4, 5, shuffle, number);
        assert_in_range(board_distance(board), shuffle <= 4 ? shuffle : 1, shuffle);
        assert_int_equal(board_distance(board) % 2, shuffle % 2);
        free(board);
    }
}

TEST(a_walk_that_comes_full_circle_takes_one_more_step)
{
    struct board *board = deal_numbered(2, 2, 12, 0);
    assert_int_equal(board_distance(board), 1);
    free(board);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deals_match_the_frozen_vectors),
        cmocka_unit_test(the_generator_is_fnv_1a_and_splitmix64),
        cmocka_unit_test(every_size_deals_solvable_unsolved_boards),
        cmocka_unit_test(small_deals_are_uniform),
        cmocka_unit_test(large_deals_are_as_far_from_solved_as_chance_puts_them),
        cmocka_unit_test(a_shuffle_goes_that_many_moves_and_never_straight_back),
        cmocka_unit_test(a_walk_that_comes_full_circle_takes_one_more_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
