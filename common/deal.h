// From a seed to a board. Released programs depend on every detail: see docs/deal.md.
#pragma once

#include "common/board.h"

enum {
    SEED_MAX_BYTES = 64,
    SHUFFLE_MAX = 100000,
};

// All that decides a dealt board.
struct deal {
    int rows;
    int cols;
    int shuffle;                   // random moves away from solved, or 0 for a uniform deal
    char seed[SEED_MAX_BYTES + 1]; // trimmed and folded
};

// A solvable, unsolved board, which the caller releases with free().
struct board *deal_board(const struct deal *deal);

bool deal_equal(const struct deal *one, const struct deal *other);

// The shuffle that "easy" stands for.
int deal_easy_shuffle(int rows, int cols);
