// How the beam search judges a board, and tells one from another, both a move at a time.
#pragma once

#include "common/solver/grid.h"

struct scoring {
    struct grid grid;
    int rows;
    int cols;
    int wanted;        // the tiles from 1 to this one are to be brought home
    int gap_cost;      // for each step between the gap and the tile that it should fetch
    int conflict_cost; // for two tiles in their home row or column, in the wrong order
    int shear_cost;    // for each step by which two neighbours' ways home differ
    int corner_cost;   // for each step of the gap towards its own corner, where it should go last
    int costs[2][GRID_OFFSETS]; // by whether a tile is wanted, and its offset from home
    // Only the gap and the wanted tiles have keys. Were the others to count, the beam would fill
    // with their shuffles and never pay to break up a row for its last tile.
    uint64_t tile_keys[BOARD_MAX_CELLS];
    uint64_t cell_keys[BOARD_MAX_CELLS];
};

// `scoring` is zeroed.
void scoring_init(struct scoring *scoring, int rows, int cols, int wanted);

// What to add to a board's cost when the tile at `from` slides into the gap at `to`.
int scoring_cost_change(const struct scoring *scoring, const uint16_t *tiles, int from, int to);

// What to add to its key.
static inline uint64_t scoring_key_change(const struct scoring *scoring, int tile, int from, int to)
{
    return (scoring->tile_keys[tile] - scoring->tile_keys[BOARD_GAP]) *
           (scoring->cell_keys[to] - scoring->cell_keys[from]);
}
