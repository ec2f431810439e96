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
    for (int down = 1 - rows; down < rows; down++)
        for (int right = 1 - cols; right < cols; right++)
            grid->steps[GRID_NO_OFFSET + down * GRID_SPOTS_PER_ROW + right] =
                (uint8_t)(abs(down) + abs(right));
}
