// Decides when each move of an attempt was made. A player's own clock is believed within what the
// server saw: no move is later than it arrived, and no finish much earlier. docs/clock.md has the
// reasons. All times here run from the deal.
#pragma once

#include <stdint.h>

#include "common/problem.h"

struct move_clock {
    int64_t claimed_ms; // This is the player's own time at their latest move.
    int64_t lag_ms;     // That move was credited this long before it arrived.
};

bool move_clock_check_gaps(size_t gaps, size_t moves, struct problem *problem);

// Each of these gives the time that the move is credited with.
int64_t move_clock_by_arrival(struct move_clock *clock, int64_t arrived_ms);
int64_t move_clock_by_gap(struct move_clock *clock, int64_t gap_ms, int64_t arrived_ms);
// Puts the latest move off to `earliest_ms`, if it was credited with less.
int64_t move_clock_hold_to(struct move_clock *clock, int64_t earliest_ms, int64_t arrived_ms);
