#include "server/game/play/move_clock.h"

#include "common/render.h"
#include "protocol/messages/values.h"

bool move_clock_check_gaps(size_t gaps, size_t moves, struct problem *problem)
{
    return gaps == moves ||
           REFUSE(problem, ERROR_BAD_REQUEST,
                  "\"gaps_ms\" has %s for %s. Give one for each tile moved, or leave it out.",
                  render_count((int64_t)gaps, "time").text,
                  render_count((int64_t)moves, "move").text);
}

int64_t move_clock_by_arrival(struct move_clock *clock, int64_t arrived_ms)
{
    *clock = (struct move_clock){.claimed_ms = arrived_ms};
    return arrived_ms;
}

// The sum is not cut back with the move, or one gap that was too long would make all the later
// moves look early.
int64_t move_clock_by_gap(struct move_clock *clock, int64_t gap_ms, int64_t arrived_ms)
{
    int64_t sum = clock->claimed_ms + gap_ms;
    clock->claimed_ms = sum < NUMBER_MAX ? sum : NUMBER_MAX;
    clock->lag_ms = sum < arrived_ms ? arrived_ms - sum : 0;
    return arrived_ms - clock->lag_ms;
}

int64_t move_clock_hold_to(struct move_clock *clock, int64_t earliest_ms, int64_t arrived_ms)
{
    if (clock->lag_ms > arrived_ms - earliest_ms)
        clock->lag_ms = arrived_ms - earliest_ms;
    return arrived_ms - clock->lag_ms;
}
