#include "server/cluster/directory/shared_clock.h"

enum {
    // Two clocks drift apart by less than 1 ms in this time.
    DRIFT_PERIOD_MS = 1000,
    // Both clocks are read in whole milliseconds.
    ROUNDING_MS = 1,
};

static int64_t drift_ms(const struct shared_clock *clock, int64_t now)
{
    return (now - clock->noted_at + DRIFT_PERIOD_MS / 2) / DRIFT_PERIOD_MS;
}

// A slow answer gives loose bounds, so the earlier ones are kept where they are tighter. If the two
// pairs cannot both be true, Redis's clock has been set, or this is another Redis.
void shared_clock_note(struct shared_clock *clock, int64_t asked_at, int64_t shared_ms,
                       int64_t answered_at)
{
    int64_t least = shared_ms - answered_at - ROUNDING_MS;
    int64_t most = shared_ms - asked_at + ROUNDING_MS;
    int64_t least_before = clock->least_lead_ms - drift_ms(clock, answered_at);
    int64_t most_before = clock->most_lead_ms + drift_ms(clock, answered_at);
    if (clock->is_known && least_before <= most && least <= most_before) {
        least = least > least_before ? least : least_before;
        most = most < most_before ? most : most_before;
    }
    *clock = (struct shared_clock){true, answered_at, least, most};
}

int64_t shared_clock_earliest(const struct shared_clock *clock, int64_t now)
{
    return clock->is_known ? now + clock->least_lead_ms - drift_ms(clock, now) : 0;
}

int64_t shared_clock_latest(const struct shared_clock *clock, int64_t now)
{
    return clock->is_known ? now + clock->most_lead_ms + drift_ms(clock, now) : 0;
}
