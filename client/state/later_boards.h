// The boards that follow the first in a marathon or a relay, as far as the server has shown them.
#pragma once

#include "common/path.h"
#include "protocol/messages/response.h"

// Zeroed, it has none, which suits a single board. Stages count from 0.
struct later_boards {
    struct board *after[MARATHON_MAX]; // owned: as dealt, by the stage before; NULL if not known
};

void later_boards_clear(struct later_boards *later);
// Takes a message's `upcoming`, which follows this stage.
void later_boards_take(struct later_boards *later, int stage, struct list upcoming);

// If the board is solved and the next is known, replaces it with that one and counts the stage.
void later_boards_advance(const struct later_boards *later, struct board **board, int *stage);

// Where the path leads from the first board, or NULL if it does not play. The caller releases it
// with free().
struct board *later_boards_play(const struct later_boards *later, const struct board *first,
                                struct path path, int *stage);

// Reads notation with no board, since one path runs through them all. It stops at `most` moves.
struct path later_boards_read_path(const char *notation, size_t most);
