// Makes an attempt again from what a client has kept of it, when the server has lost its own.
#pragma once

#include "server/game/play/attempt.h"

// The moves are checked, but nobody can vouch for their times, so the attempt does not rank. The
// exception is an open try at a challenge, for which the caller gives `seen_ms_ago`. This takes
// ownership of the puzzle, which has been dealt, and returns NULL if the request is at fault.
struct attempt *attempt_restore(struct puzzle puzzle, const struct restore_request *request,
                                struct maybe_int seen_ms_ago, struct shares *pool, int64_t now,
                                struct problem *problem);
