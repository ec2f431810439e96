// The best averages, against all that can be worked out from the results.
#include <stdio.h>

#include "common/rng.h"
#include "server/store/averages.h"
#include "server/store/writes.h"
#include "tests/server/store_rig.h"

enum {
    ATTEMPTS = 400
};

static struct result attempt(int64_t unix_ms, int64_t elapsed_ms)
{
    struct result result = solve(1, unix_ms, 20, elapsed_ms);
    result.is_averaged = true;
    result.size_rank = RANK_BY_BOTH;
    snprintf(result.deal.seed, sizeof result.deal.seed, "%s", result.id.text);
    return result;
}

static const struct stats_response *stats(enum clock_start clock)
{
    struct store_task question = {STORE_STATS, .as.stats = {{2, 2}, .clock = clock}};
    return &ask(1, question)->as.stats.stats;
}

static void check_against_results(enum clock_start clock)
{
    int64_t times[ATTEMPTS];
    size_t count = 0;
    sqlite3_stmt *rows = database_query(&here,
                                        "SELECT iif(size_rank = 2, iif(?, elapsed_ms, total_ms), ?)"
                                        " FROM results WHERE averaged ORDER BY id",
                                        "di", clock == CLOCK_FIRST_MOVE, TIME_DNF);
    while (database_next(&here, rows))
        times[count++] = sqlite3_column_int64(rows, 0);
    assert_true(database_end(&here));

    const struct stats_response *got = stats(clock);
    const struct maybe_int bests[] = {got->best_ao5_ms, got->best_ao12_ms, got->best_ao50_ms,
                                      got->best_ao100_ms};
    for (size_t i = 0; i < AVERAGE_COUNT; i++) {
        int64_t best = TIME_DNF;
        for (size_t first = 0; first + average_lengths[i] <= count; first++) {
            int64_t average = average_of(times + first, average_lengths[i]);
            best = average < best ? average : best;
        }
        assert_int_equal(bests[i].given ? bests[i].value : TIME_DNF, best);
    }
    assert_int_equal(got->ao50_ms.given ? got->ao50_ms.value : TIME_DNF,
                     count < 50 ? TIME_DNF : average_of(times + count - 50, 50));
}

static void best_averages_follow_saves_late_copies_removals_and_erasures(void **state)
{
    (void)state;
    struct rng rng = {1};
    for (int step = 1; step <= ATTEMPTS; step++) {
        bool is_copied = step % 3 == 0;
        int64_t slot = is_copied ? rng_below(&rng, step) : step;
        struct result result = attempt(NOW + 1000 * slot + step, 1000 + rng_below(&rng, 9000));
        result.total_ms += rng_below(&rng, 5000);
        if (rng_below(&rng, 40) == 0) {
            result.start = NULL;
            result.size_rank = result.seed_rank = RANK_NONE;
        }
        if (is_copied)
            copy(&result);
        else
            save(result, 0);
        if (step % 70 == 0)
            assert_true(writes_remove(&here, stats(CLOCK_DEAL)->best_result));
        if (step == 330) {
            assert_true(stats(CLOCK_DEAL)->best_ao100_ms.given);
            erase(&here, 1, result.unix_ms);
        }
        check_against_results(CLOCK_DEAL);
        check_against_results(CLOCK_FIRST_MOVE);
    }

    // A migration begins with none.
    value_of(&here, "DELETE FROM best_averages");
    averages_find_all(&here);
    assert_true(database_end(&here));
    check_against_results(CLOCK_FIRST_MOVE);

    erase(&here, 1, 2 * NOW);
    assert_int_equal(value_of(&here, "SELECT count(*) FROM best_averages"), 0);
}

static void a_clock_that_goes_back_does_not_reorder_attempts(void **state)
{
    (void)state;
    save(attempt(NOW, 1000), 0);
    save(attempt(NOW - 5000, 2000), 0);
    const struct recent_attempt *recent = stats(CLOCK_DEAL)->recent.items;
    assert_int_equal(recent[1].elapsed_ms.value, 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(best_averages_follow_saves_late_copies_removals_and_erasures),
        TEST(a_clock_that_goes_back_does_not_reorder_attempts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
