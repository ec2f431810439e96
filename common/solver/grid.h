// A board's geometry as tables, so that the searches need not divide.
#pragma once

#include "common/board.h"

// The difference of two spots tells the rows and the columns between their cells.
enum {
    GRID_SPOTS_PER_ROW = 2 * BOARD_MAX_SIDE,
    GRID_NO_OFFSET = BOARD_MAX_SIDE * GRID_SPOTS_PER_ROW + BOARD_MAX_SIDE,
    GRID_OFFSETS = 2 * GRID_NO_OFFSET,
};

struct grid {
    int16_t source[BOARD_MAX_CELLS][DIRECTION_COUNT]; // board_source(), by the gap's cell
    int16_t spot[BOARD_MAX_CELLS];
    uint8_t steps[GRID_OFFSETS]; // Manhattan distance, by grid_offset()
};

void grid_init(struct grid *grid, int rows, int cols);

static inline int grid_offset(const struct grid *grid, int one, int other)
{
    return GRID_NO_OFFSET + grid->spot[one] - grid->spot[other];
}

static inline int grid_steps(const struct grid *grid, int one, int other)
{
    return grid->steps[grid_offset(grid, one, other)];
}
