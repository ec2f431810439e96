// Where a solve's time went: its longest pauses, and its speed from moment to moment.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    TEMPO_MAX_PAUSES = 5,
    TEMPO_MAX_SLICES = 40,
};

struct pause {
    int64_t move; // This is the move that ended it, from 1.
    int64_t ms;
};

// One of the equal slices of a solve's time.
struct pace_slice {
    int64_t ms;   // It ends at this time,
    int64_t move; // when so many moves have been made.
    double tps;
};

// Each takes the time of every move since the clock began, in order, and returns how many items it
// has filled in. The longest pause comes first. A solve that took no time has neither.
size_t tempo_find_pauses(const int64_t *times_ms, size_t moves,
                         struct pause pauses[TEMPO_MAX_PAUSES]);
size_t tempo_find_pace(const int64_t *times_ms, size_t moves,
                       struct pace_slice slices[TEMPO_MAX_SLICES]);
