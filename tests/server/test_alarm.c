#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/alarm.h"
#include "common/memory.h"
#include "common/rng.h"

static void note_ring(struct alarm *alarm, void *context)
{
    *(struct alarm **)context = alarm;
}

static void the_earliest_alarm_is_always_next(void **state)
{
    (void)state;
    struct alarm all[40] = {0};
    struct alarms alarms = {0};
    struct alarm *rung = NULL;
    struct rng rng = {1};
    for (int step = 0; step < 20000; step++) {
        struct alarm *alarm = &all[rng_below(&rng, COUNT_OF(all))];
        if (rng_below(&rng, 4))
            alarm_set(&alarms, alarm, rng_below(&rng, 100), note_ring, &rung);
        else
            alarm_cancel(&alarms, alarm);

        int64_t earliest = ALARM_NEVER;
        for (size_t i = 0; i < COUNT_OF(all); i++)
            if (alarm_time(&all[i]) < earliest)
                earliest = alarm_time(&all[i]);
        assert_int_equal(alarms_next(&alarms), earliest);

        if (earliest != ALARM_NEVER && step % 5 == 0) {
            alarms_ring_next(&alarms);
            assert_int_equal(rung->by_time.key, earliest);
            assert_false(alarm_is_set(rung));
        }
    }
    alarms_free(&alarms);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_earliest_alarm_is_always_next)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
