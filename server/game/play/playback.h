// Plays kept moves again, through every stage of their deal.
#pragma once

#include "server/game/play/history.h"
#include "server/game/play/stages.h"

// It owns its boards. When a move solves one stage, the next one's board takes its place.
struct playback {
    const struct deal *deal;
    struct board *start; // This is the current stage's.
    struct board *board;
    int stage;
    int64_t moves;
};

// `first` is the board of the first stage. The deal must outlive the playback.
struct playback playback_begin(const struct deal *deal, const struct board *first);
void playback_free(struct playback *playback);
// Returns false if the move is illegal, or comes after the end.
bool playback_move(struct playback *playback, enum direction direction);
struct headway playback_headway(const struct playback *playback);

enum playback_end {
    PLAYBACK_BROKEN, // A move is missing or illegal, or comes after the win.
    PLAYBACK_UNSOLVED,
    PLAYBACK_SOLVED,
};

// Moves that have been made on a deal. `first` and `moves` may be NULL.
struct kept_moves {
    const struct deal *deal;
    const struct board *first;
    const struct timed_move *moves;
    int64_t count;
};

// Plays moves that have come from a file or from another machine, to see where they lead.
enum playback_end playback_check(struct kept_moves kept);

// The first split runs from `from_ms` after the deal. The answer borrows from the arena.
struct history_text playback_describe(struct kept_moves kept, int64_t from_ms, struct arena *arena);
