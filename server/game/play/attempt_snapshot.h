// An attempt as plain data, from which it can be made again on another machine or after a restart.
#pragma once

#include "server/game/play/attempt.h"

// It owns the start board and the history. A zeroed one stands for no attempt.
struct attempt_snapshot {
    struct puzzle puzzle;
    struct timed_move *history;
    int64_t moves;
    int64_t elapsed_ms;
    int64_t total_ms;
    int64_t claimed_ms; // This is the time of the last move, by the player's own clock.
    int64_t lag_ms;
    struct ranking_facts facts;
    bool is_stopped;
};

struct attempt_snapshot attempt_snapshot_take(const struct attempt *attempt, int64_t now);
void attempt_snapshot_free(struct attempt_snapshot *snapshot);

// The clock has been running since `taken_at`. Returns NULL if there is no board, or if the moves
// are not legal on it.
struct attempt *attempt_snapshot_restore(const struct attempt_snapshot *snapshot,
                                         struct shares *pool, int64_t taken_at);

// A copy of an attempt that is being played alone. Its player's next gap runs from now.
struct attempt *attempt_clone(const struct attempt *attempt, int64_t now);
