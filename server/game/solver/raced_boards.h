// The start boards of the races under way, here or on other machines. Nobody may get a hint for
// one of them, or see a rival's replay of it.
#pragma once

#include <sys/queue.h>

#include "server/game/base/runtime.h"

struct raced_boards {
    struct runtime *runtime;
    LIST_HEAD(, raced_board) all;
    int elsewhere_count;
};

// Copies the board. The caller must remove it again, at the latest when `limit_ms` is up.
struct raced_board *raced_boards_add(struct raced_boards *boards, const struct board *start,
                                     int64_t limit_ms);
void raced_boards_remove(struct raced_boards *boards, struct raced_board *raced);

// Whether a race on this board is under way, and had begun by the time `begun_by`.
bool raced_boards_has(const struct raced_boards *boards, const struct board *start,
                      int64_t begun_by);

// Notes a race on another machine. A `left_ms` of 0 means that it has ended.
void raced_boards_hear(struct raced_boards *boards, const struct board *start, int64_t age_ms,
                       int64_t left_ms);
// Tells the observer of this machine's races again.
void raced_boards_repeat(struct raced_boards *boards);
void raced_boards_forget_elsewhere(struct raced_boards *boards);
