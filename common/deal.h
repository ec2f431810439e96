// From a seed to a board. Released programs depend on every detail: see docs/deal.md.
#pragma once

#include "common/layout.h"

enum {
    SEED_MAX_BYTES = 64,
    SHUFFLE_MAX = 100000,
};

// A series is several boards that are solved in a row, on one clock. Each board is a stage. Any
// number but these two means a marathon of so many boards. The numbers are stored.
enum {
    SERIES_NONE = 0,
    SERIES_RELAY = 1,
    MARATHON_MAX = 100,
    // Restoring a series deals all its boards a few times, which must take no longer than one deal
    // may.
    SERIES_SHUFFLE_MAX = SHUFFLE_MAX / MARATHON_MAX / 4,
};

// All that decides a dealt board.
struct deal {
    int rows;
    int cols;
    int shuffle;                   // random moves away from solved, or 0 for a uniform deal
    char seed[SEED_MAX_BYTES + 1]; // trimmed and folded
    int series;
};

// How many boards it deals. A relay has one of each square size, from its own down to 2 by 2.
int deal_stages(const struct deal *deal);
// Stages count from 0 here, and from 1 in messages.
struct shape deal_stage_size(const struct deal *deal, int stage);
// A measure of how long the stages from `first` up to but not including `end` take to solve. It is
// cells x (rows + cols) for each, since that is how a solve's length grows.
int deal_length(const struct deal *deal, int first, int end);

// Each gives a solvable, unsolved board, which the caller releases with free(). The first gives
// that of stage 0.
struct board *deal_board(const struct deal *deal);
struct board *deal_stage_board(const struct deal *deal, int stage);

// Whether a series suits its size and its shuffle.
bool deal_check_series(const struct deal *deal, struct problem *problem);

bool deal_equal(const struct deal *one, const struct deal *other);

// The shuffle that "easy" stands for.
int deal_easy_shuffle(int rows, int cols);
