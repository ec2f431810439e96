// The start boards of the races under way, here or on other machines. Nobody may get a hint for
// one of them, or see a rival's replay of it. No call costs much more with many races than with
// few.
#pragma once

#include <sys/queue.h>

#include "common/index.h"
#include "server/game/base/runtime.h"

// A board that a player has brought may be a race's, disguised by so many moves.
enum {
    RACE_DISGUISE_MOVES = 2
};

// A list of races, which is worked through a few at a time so as not to hold up the loop.
struct race_list {
    LIST_HEAD(, raced_board) all; // The newest is first.
    struct raced_board *next_due; // This race and all after it have yet to be dealt with.
    struct alarm next_turn;
};

struct raced_boards {
    struct runtime *runtime;
    struct index by_board;
    struct race_list here;
    uint64_t last_number;
    struct race_list elsewhere;
    struct index elsewhere_by_name;
    int elsewhere_count;
};

// Copies the board. The caller must remove it again, at the latest when `limit_ms` is up.
struct raced_board *raced_boards_add(struct raced_boards *boards, const struct board *start,
                                     int64_t limit_ms);
void raced_boards_remove(struct raced_boards *boards, struct raced_board *raced);

// Whether a race on this board is under way, and had begun by the time `begun_by`.
bool raced_boards_has(const struct raced_boards *boards, const struct board *start,
                      int64_t begun_by);

// Whether a race is under way on a board that is at most so many moves from this one.
bool raced_boards_has_near(const struct raced_boards *boards, const struct board *board, int moves);

// Begins to tell the observer of this machine's races again.
void raced_boards_repeat(struct raced_boards *boards);

// Notes that a race on another machine is under way, or has ended. Repeats do no harm.
void raced_boards_hear(struct raced_boards *boards, const char *machine,
                       const struct race_news *news);
// The end of any race elsewhere may have been missed. Those that are not heard of again soon are
// forgotten.
void raced_boards_doubt_elsewhere(struct raced_boards *boards);
void raced_boards_forget_elsewhere(struct raced_boards *boards);
