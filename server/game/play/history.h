// The moves of an attempt, each with its time. Undo and replays are made from them.
#pragma once

#include "common/arena.h"
#include "common/path.h"
#include "protocol/messages/values.h"

enum {
    HISTORY_MAX_MS = (1 << 30) - 1
};

struct timed_move {
    uint32_t direction : 2;
    uint32_t ms : 30; // This runs from the deal, and stops growing after twelve days.
};

// Counts the memory of all histories, so that their sum has a bound.
struct history_pool {
    size_t capacity; // It is counted in moves.
};

struct history {
    struct history_pool *pool;
    struct timed_move *moves;
    size_t capacity;
};

// Adds `made` after the first `count` moves. If that would pass the board's limit or the pool's,
// it frees the history and returns false.
bool history_add(struct history *history, size_t count, const struct path *made,
                 const struct board *board, int64_t ms);
void history_free(struct history *history);

// Moves as messages show them.
struct history_text {
    const char *path;
    struct numbers gaps_ms;
};

// `moves` may be NULL, which shows as no moves. The answer borrows from the arena.
struct history_text history_describe(const struct timed_move *moves, int64_t count,
                                     struct arena *arena);

enum history_end {
    HISTORY_BROKEN, // A move is missing or illegal, or comes after the win.
    HISTORY_UNSOLVED,
    HISTORY_SOLVED,
};

// Plays moves that have come from a file or from another machine, to see where they lead.
enum history_end history_check(const struct board *start, const struct timed_move *moves,
                               int64_t count);
