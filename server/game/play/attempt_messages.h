// An attempt as the protocol shows it. The messages borrow from the attempt.
#pragma once

#include "server/game/play/attempt.h"

// The caller adds `seq` and `start_seq`, which belong to the session.
struct state_response attempt_state_message(const struct attempt *attempt, int64_t now);

// The attempt is complete. The caller adds who solved it.
struct solved_response attempt_solved_message(const struct attempt *attempt);
