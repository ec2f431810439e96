// Allows a burst, and then a steady rate. A zeroed rate has its whole burst.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct rate {
    int64_t rested_at; // The whole burst will be back at this time.
};

struct rate_limit {
    int64_t burst;
    int64_t interval_ms;
};

static inline bool rate_take(struct rate *rate, struct rate_limit limit, int64_t now)
{
    int64_t rested_at = (rate->rested_at > now ? rate->rested_at : now) + limit.interval_ms;
    if (rested_at - now > limit.burst * limit.interval_ms)
        return false;
    rate->rested_at = rested_at;
    return true;
}
