// The work behind a `review`. It has its own copy of the solve, since it is done off the loop.
#pragma once

#include "common/solver/solver.h"
#include "protocol/messages/response.h"
#include "server/game/play/playback.h"

struct review {
    struct deal deal;
    struct path path;
    int64_t *times_ms; // Each move has one, by the clock on show.
    const char *by;    // It is in the arena, or NULL for the method that the player used.

    struct review_response answer; // It borrows from the arena.
    struct arena arena;
};

// The moves are sound. The clock on show ran from `from_ms` after the deal, for `shown_ms`.
struct review *review_create(struct kept_moves kept, int64_t from_ms, int64_t shown_ms);
// Allows NULL.
void review_destroy(struct review *review);

// Par is never more than the solve's own moves.
void review_set_par(struct review *review, int64_t moves, bool is_optimal);

// These two fill in the answer. The first needs no solver, and the second is for a single board.
void review_measure(struct review *review, const struct board *start);
void review_compare(struct review *review, const struct board *start,
                    const struct solution *solution, const uint8_t *tables,
                    struct solver_watch watch);
