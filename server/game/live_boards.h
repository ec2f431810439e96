// The start boards of the races under way, on which nobody gets a hint or a rival's replay.
#pragma once

#include <sys/queue.h>

#include "server/game/hub.h"

struct live_boards {
    LIST_HEAD(, live_board) all;
    int elsewhere; // how many are other machines'
};

// Copies the board. It must be ended, at the latest when `limit_ms` is up.
struct live_board *live_boards_begin(struct hub *hub, const struct board *start, int64_t limit_ms);
void live_boards_end(struct hub *hub, struct live_board *live);

// A race on another machine is under way, or with a `left_ms` of 0 has ended.
void live_boards_hear(struct hub *hub, const struct board *start, int64_t age_ms, int64_t left_ms);
// Tells the other machines of ours again.
void live_boards_repeat(struct hub *hub);
void live_boards_forget_elsewhere(struct hub *hub);

// Whether a race on this board is under way that had its GO by the time `by`.
bool live_boards_has(const struct hub *hub, const struct board *start, int64_t by);
