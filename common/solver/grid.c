#include "common/solver/grid.h"

#include <stdlib.h>

void grid_init(struct grid *grid, int rows, int cols)
{
    for (int cell = 0; cell < rows * cols; cell++) {
        struct board shape = {.rows = rows, .cols = cols, .gap = cell};
        for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++)
            grid->source[cell][direction] = (int16_t)board_source(&shape, direction);
        grid->spot[cell] = (int16_t)(cell / cols * GRID_SPOTS_PER_ROW + cell % cols);
    }
    // Two tiles' ways home can differ by a step more than the board is wide.
    int most = rows > cols ? rows : cols;
    most = most < BOARD_MAX_SIDE ? most : BOARD_MAX_SIDE - 1;
    for (int down = -most; down <= most; down++)
        for (int right = -most; right <= most; right++)
            grid->steps[GRID_NO_OFFSET + down * GRID_SPOTS_PER_ROW + right] =
                (uint8_t)(abs(down) + abs(right));
}
