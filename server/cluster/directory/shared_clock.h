// Redis's clock, by which nodes time a session's journey, since their own clocks may differ. A node
// knows it only to within a round trip, so it keeps a bound on each side.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Times without "shared" in their names are this node's, as clock_now() gives them.
struct shared_clock {
    bool is_known;
    int64_t noted_at;
    // Redis's clock is ahead of ours by at least the first, and at most the second.
    int64_t least_lead_ms;
    int64_t most_lead_ms;
};

// Redis read `shared_ms` at some moment between the other two times.
void shared_clock_note(struct shared_clock *clock, int64_t asked_at, int64_t shared_ms,
                       int64_t answered_at);

// The earliest and the latest that Redis's clock can read now. Each is 0 if that is not known.
int64_t shared_clock_earliest(const struct shared_clock *clock, int64_t now);
int64_t shared_clock_latest(const struct shared_clock *clock, int64_t now);
