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

// A race on another machine begins, or with a `limit_ms` of 0 ends.
void live_boards_hear(struct hub *hub, const struct board *start, int64_t limit_ms);

// Whether a race on this board is under way that had its GO by the time `by`.
bool live_boards_has(const struct hub *hub, const struct board *start, int64_t by);

void live_boards_free(struct hub *hub);
