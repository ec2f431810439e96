// What a node knows of Redis's clock, from answers that take their time.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/rng.h"
#include "server/cluster/directory/shared_clock.h"

#define LEAD_MS INT64_C(1800000000000)

// Redis's clock gains half a millisecond a second.
static int64_t shared_at(int64_t now)
{
    return LEAD_MS + now + now / 2000;
}

static void the_bounds_hold_however_slow_the_answers(void **state)
{
    (void)state;
    struct rng rng = {1};
    struct shared_clock clock = {0};
    int64_t now = 0;
    for (int i = 0; i < 10000; i++) {
        int slowest = i % 7 == 0 ? 3000 : 2;
        int64_t asked_at = now;
        int64_t shared_ms = shared_at(now += rng_below(&rng, slowest));
        shared_clock_note(&clock, asked_at, shared_ms, now += rng_below(&rng, slowest));
        now += 1000;
        assert_in_range(shared_at(now), shared_clock_earliest(&clock, now),
                        shared_clock_latest(&clock, now));
        if (i > 0)
            assert_in_range(shared_clock_latest(&clock, now) - shared_clock_earliest(&clock, now),
                            0, 25);
    }
}

static void a_clock_that_has_been_set_is_learnt_again(void **state)
{
    (void)state;
    struct shared_clock clock = {0};
    assert_int_equal(shared_clock_earliest(&clock, 5), 0);
    shared_clock_note(&clock, 0, LEAD_MS, 0);
    shared_clock_note(&clock, 1000, LEAD_MS - 60000, 1000);
    assert_in_range(shared_clock_earliest(&clock, 1000), LEAD_MS - 60001, LEAD_MS - 60000);
    assert_in_range(shared_clock_latest(&clock, 1000), LEAD_MS - 60000, LEAD_MS - 59999);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bounds_hold_however_slow_the_answers),
        cmocka_unit_test(a_clock_that_has_been_set_is_learnt_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
