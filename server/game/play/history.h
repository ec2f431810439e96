// The moves of an attempt, each with its time. Undo and replays are made from them.
#pragma once

#include "common/arena.h"
#include "common/path.h"
#include "common/shares.h"
#include "protocol/messages/values.h"

enum {
    HISTORY_MAX_MS = (1 << 30) - 1,
    // A history this short is left out of the pool, and is never taken away.
    HISTORY_ALWAYS_KEPT_MOVES = 2000,
};

struct timed_move {
    uint32_t direction : 2;
    uint32_t ms : 30; // This runs from the deal, and stops growing after twelve days.
};

struct history {
    struct timed_move *moves;
    size_t capacity;
    // The pool counts the memory of all long histories, in moves, so that their sum has a bound.
    struct shares *pool;
    struct pool_entry *in_pool; // It is NULL while the history is short.
    uint64_t address;
};

// Adds `made` after the first `count` moves. Returns false if that would pass the deal's limit.
bool history_add(struct history *history, size_t count, const struct path *made,
                 const struct deal *deal);
// Does nothing once the moves are no longer kept.
void history_set_time(struct history *history, size_t move, int64_t ms);
void history_free(struct history *history);
void history_set_address(struct history *history, uint64_t address);
// While the pool is overfull, this is the oldest history of the address that holds most. Otherwise
// it is NULL.
struct history *history_first_to_go(const struct shares *pool);

// The caller needs path_free().
struct path history_path(const struct timed_move *moves, int64_t count);

// Moves as messages show them.
struct history_text {
    const char *path;
    struct numbers gaps_ms;
    // These two are empty for a single board.
    struct list upcoming;
    struct numbers splits_ms;
};

// `moves` may be NULL, which shows as no moves. The answer borrows from the arena.
struct history_text history_describe(const struct timed_move *moves, int64_t count,
                                     struct arena *arena);
