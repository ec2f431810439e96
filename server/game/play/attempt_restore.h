// Makes an attempt again from what a client has kept of it, when the server has lost its own.
#pragma once

#include "server/game/play/attempt.h"

// The moves are checked, but nobody can vouch for their times, so the attempt never ranks. Returns
// NULL with the problem set if the request is at fault.
struct attempt *attempt_restore(const struct restore_request *request, struct runtime *runtime,
                                struct shares *pool, struct problem *problem);
