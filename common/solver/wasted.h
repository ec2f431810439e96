// Finds the moves of a solve that led away from the goal, by proving every position's distance.
#pragma once

#include "common/solver/solver.h"

enum {
    WASTED_MAX_CELLS = 16
};

struct wasted_move {
    size_t index; // This is its place in the path, from 0.
    enum direction better;
    int better_tile;
};

struct wasted {
    bool is_proven;            // Unless every position was proven, there are no moves.
    struct wasted_move *moves; // They are in order. The caller frees them.
    size_t count;
};

// `path` solves `start`, at its last move. Nothing is proven above WASTED_MAX_CELLS. `tables` may
// be NULL.
struct wasted wasted_find(const struct board *start, const struct path *path, const uint8_t *tables,
                          struct solver_watch watch);
