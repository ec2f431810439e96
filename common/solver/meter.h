// Counts work, and asks the watch now and then whether to stop. Once stopped, it stays stopped.
#pragma once

#include "common/solver/solver.h"

// A unit of work is a node of a depth-first search: some tens of nanoseconds.
enum {
    METER_WORK_PER_ASK = 32768
};

struct meter {
    struct solver_watch watch; // its function may be NULL
    int64_t work;
    int64_t next_ask;
    bool is_stopped;
};

// False once stopped.
static inline bool meter_spend(struct meter *meter, int64_t work)
{
    meter->work += work;
    if (meter->work >= meter->next_ask && !meter->is_stopped) {
        meter->next_ask = meter->work + METER_WORK_PER_ASK;
        meter->is_stopped =
            meter->watch.should_stop && meter->watch.should_stop(meter->watch.context);
    }
    return !meter->is_stopped;
}
