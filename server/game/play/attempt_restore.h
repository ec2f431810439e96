// Makes an attempt again from what a client has kept of it, when the server has lost its own.
#pragma once

#include "server/game/play/attempt.h"

// The moves are checked, but nobody can vouch for their times, so the attempt never ranks. Returns
// NULL with the problem set if the request is at fault. It takes ownership of the puzzle, which has
// been dealt.
struct attempt *attempt_restore(struct puzzle puzzle, const struct restore_request *request,
                                struct shares *pool, int64_t now, struct problem *problem);
