// Searches for a shortest solution by IDA*: depth first, under a bound that rises until one fits.
#pragma once

#include "common/solver/patterns.h"

enum {
    EXACT_MAX_MOVES = 250
};

// `best` is a solution. Each is true when it has proved `best` shortest, or replaced it with one
// that is; and false, with `best` as it was, when stopped or after `max_nodes`.
bool exact_by_distance(const struct board *board, struct path *best, int64_t max_nodes,
                       struct meter *meter);
bool exact_by_patterns(const struct board *board, const struct patterns *patterns,
                       const uint8_t *tables, struct path *best, int64_t max_nodes,
                       struct meter *meter);
