#include "common/solver/remainder.h"

#include <stdlib.h>

// Rows from `first_row` on, with the tiles numbered afresh.
static struct board *cut_board(const struct board *board, int first_row, bool transpose)
{
    int rows = board->rows - first_row;
    int cols = board->cols;
    int skipped = first_row * cols;
    uint16_t tiles[BOARD_MAX_CELLS];
    for (int cell = 0; cell < rows * cols; cell++) {
        int tile = board->tiles[skipped + cell];
        int goal = tile - 1 - skipped;
        if (transpose)
            goal = goal % cols * rows + goal / cols;
        tiles[transpose ? cell % cols * rows + cell / cols : cell] =
            (uint16_t)(tile == BOARD_GAP ? BOARD_GAP : goal + 1);
    }
    struct problem problem;
    return memory_check(board_from_tiles(transpose ? cols : rows, transpose ? rows : cols, tiles,
                                         (size_t)rows * (size_t)cols, &problem));
}

struct remainder remainder_start(const struct board *board)
{
    bool transpose = board->cols > board->rows;
    return (struct remainder){.board = cut_board(board, 0, transpose), .is_transposed = transpose};
}

struct path remainder_finish(struct remainder *remainder)
{
    free(remainder->board);
    return remainder->path;
}

void remainder_move(struct remainder *remainder, enum direction direction)
{
    board_move(remainder->board, direction);
    if (remainder->is_transposed)
        direction = (enum direction)(direction ^ 2U); // up and left trade places, as do the others

    struct path *path = &remainder->path;
    if (path->length > 0 && path->steps[path->length - 1] == direction_opposite(direction))
        path->length--;
    else
        path_add(path, direction);
}

void remainder_drop_row(struct remainder *remainder)
{
    struct board *board = remainder->board;
    bool transpose = board->cols > board->rows - 1;
    remainder->board = cut_board(board, 1, transpose);
    remainder->is_transposed ^= transpose;
    free(board);
}
