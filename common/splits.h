// Divides a solve by the parts of the board that it finished in turn (docs/review.md).
#pragma once

#include "common/path.h"

enum split_method {
    SPLIT_BY_ROWS,
    SPLIT_BY_FRINGE, // A fringe is a top row with its left column.
};

struct splits {
    enum split_method method;
    int count;
    size_t ends[BOARD_MAX_SIDE]; // These count the moves made by the end of each split.
};

// `path` solves `start`. A part ends when it and those before it are first in place together. The
// last split has the last two rows, or what is left within the fringes. A board that is too small
// for fringes to differ from rows is split by rows.
struct splits splits_find(const struct board *start, const struct path *path,
                          enum split_method method);

// The method that the player used.
enum split_method splits_method_of(const struct board *start, const struct path *path);
