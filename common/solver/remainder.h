// The unsolved part of a board, as a board of its own. It is turned so that it is never wider than
// tall: every method then needs to solve only a top row.
#pragma once

#include "common/path.h"

struct remainder {
    struct board *board; // owned
    bool is_transposed;
    struct path path; // the moves so far, as the whole board sees them
};

struct remainder remainder_start(const struct board *board);
// Releases the board, and hands the path to the caller.
struct path remainder_finish(struct remainder *remainder);

// The move is legal. One that undoes the last shortens the path.
void remainder_move(struct remainder *remainder, enum direction direction);

// The top row is solved, and there are at least two below it.
void remainder_drop_row(struct remainder *remainder);
