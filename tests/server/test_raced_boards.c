// The boards that nobody may get help with, on a pretend clock.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "server/game/solver/raced_boards.h"

enum {
    MANY = 20000,
    HOUR_MS = 60 * 60 * 1000,
};

static struct runtime runtime;
static struct raced_boards boards;
static struct board *first;
static struct board *second;
static int told;

static void count_news(void *context, const struct race_news *news)
{
    (void)context;
    told += news->left_ms > 0;
}

static int set_up(void **state)
{
    (void)state;
    runtime = (struct runtime){.now = HOUR_MS, .observer.race_changed = count_news};
    boards = (struct raced_boards){.runtime = &runtime};
    first = board_solved(3, 3);
    second = board_solved(3, 3);
    board_move(second, DIRECTION_DOWN);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    raced_boards_forget_elsewhere(&boards);
    assert_null(boards.by_board.root);
    alarms_free(&runtime.alarms);
    free(first);
    free(second);
    return 0;
}

static void pass(int64_t ms)
{
    runtime.now += ms;
    while (alarms_next(&runtime.alarms) <= runtime.now)
        alarms_ring_next(&runtime.alarms);
}

static void hear(const char *machine, uint64_t number, const struct board *start, int64_t left_ms)
{
    raced_boards_hear(&boards, machine, &(struct race_news){number, start, 0, left_ms});
}

static bool is_raced(const struct board *board)
{
    return raced_boards_has(&boards, board, runtime.now);
}

static void a_board_is_raced_until_its_last_race_ends(void **state)
{
    (void)state;
    hear("one", 1, first, HOUR_MS);
    hear("one", 1, first, HOUR_MS);
    hear("one", 2, first, HOUR_MS);
    hear("two", 1, first, 1000);
    hear("one", 1, first, 0);
    hear("one", 1, first, 0);
    pass(1000);
    assert_true(is_raced(first));
    assert_false(is_raced(second));
    hear("one", 2, first, 0);
    assert_false(is_raced(first));
}

static void races_with_no_number_are_told_apart_by_their_boards(void **state)
{
    (void)state;
    hear("old", 0, first, HOUR_MS);
    hear("old", 0, second, HOUR_MS);
    hear("old", 0, second, 0);
    assert_true(is_raced(first));
    assert_false(is_raced(second));
}

static void the_earliest_race_that_is_still_on_counts(void **state)
{
    (void)state;
    int64_t early_go = runtime.now;
    struct raced_board *early = raced_boards_add(&boards, first, HOUR_MS);
    pass(10);
    struct raced_board *late = raced_boards_add(&boards, first, HOUR_MS);
    assert_false(raced_boards_has(&boards, first, early_go - 1));
    assert_true(raced_boards_has(&boards, first, early_go));
    raced_boards_remove(&boards, early);
    assert_false(raced_boards_has(&boards, first, early_go));
    assert_true(is_raced(first));
    raced_boards_remove(&boards, late);
}

static void a_full_machine_does_not_crowd_out_another(void **state)
{
    (void)state;
    for (int i = 1; i <= 3 * MANY; i++)
        hear("full", (uint64_t)i, first, HOUR_MS);
    hear("quiet", 1, second, HOUR_MS);
    assert_true(is_raced(second));
}

static void races_are_repeated_a_few_at_a_time_while_others_end(void **state)
{
    (void)state;
    static struct raced_board *races[MANY];
    for (int i = 0; i < MANY; i++)
        races[i] = raced_boards_add(&boards, first, HOUR_MS);
    told = 0;
    raced_boards_repeat(&boards);
    int at_once = told;
    assert_in_range(at_once, 1, 100);
    for (int i = MANY / 2; i < MANY; i++)
        raced_boards_remove(&boards, races[i]);
    while (alarms_next(&runtime.alarms) != ALARM_NEVER) {
        int before = told;
        pass(1);
        assert_in_range(told - before, 0, 100);
    }
    assert_int_equal(told, at_once + MANY / 2);
    for (int i = 0; i < MANY / 2; i++)
        raced_boards_remove(&boards, races[i]);
}

static void a_doubted_race_stays_sealed_until_the_others_have_had_time_to_answer(void **state)
{
    (void)state;
    hear("one", 1, first, HOUR_MS);
    hear("one", 2, second, HOUR_MS);
    raced_boards_doubt_elsewhere(&boards);
    pass(1000);
    assert_true(is_raced(first) && is_raced(second));
    hear("one", 2, second, HOUR_MS);
    pass(60000);
    assert_false(is_raced(first));
    assert_true(is_raced(second));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_board_is_raced_until_its_last_race_ends),
        TEST(races_with_no_number_are_told_apart_by_their_boards),
        TEST(the_earliest_race_that_is_still_on_counts),
        TEST(a_full_machine_does_not_crowd_out_another),
        TEST(races_are_repeated_a_few_at_a_time_while_others_end),
        TEST(a_doubted_race_stays_sealed_until_the_others_have_had_time_to_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
