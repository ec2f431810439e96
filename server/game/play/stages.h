// Where an attempt stands in a marathon or a relay: which board it is on, the next few, and how
// long each took.
#pragma once

#include "protocol/messages/response.h"

enum {
    UPCOMING_MAX_BOARDS = 8
};

// Read it freely. It owns its boards.
struct stages {
    int current; // This counts from 0.
    struct board *start;
    int64_t moves_before; // So many moves were made in the stages before this one.
    // These two lists have the same boards, in the order that they will be played.
    struct board *boards[UPCOMING_MAX_BOARDS];
    struct stage_board upcoming[UPCOMING_MAX_BOARDS];
    int upcoming_count;
    int split_count;
    int64_t splits_ms[];
};

// Returns NULL for a single board. `first` is the board of the first stage.
struct stages *stages_create(const struct deal *deal, const struct board *first);
// Allows NULL.
void stages_destroy(struct stages *stages);

// The current stage has been solved, with the clock at `ms`.
void stages_add_split(struct stages *stages, int64_t ms);
// There is another stage. This begins it, after so many moves in all.
void stages_advance(struct stages *stages, const struct deal *deal, int64_t moves);

// The answer borrows from the board.
struct stage_board stages_describe_board(const struct board *board);

// How far someone has got with a deal, which may be of a single board.
struct headway {
    const struct board *board;
    int stage;
    int stage_percent;
    int64_t moves;
};

int headway_percent(struct headway headway, const struct deal *deal);
// The caller adds whose it is. The answer borrows from the board.
struct progress_player headway_describe(struct headway headway, const struct deal *deal);
