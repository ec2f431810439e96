// Deals a chosen seed, a challenge or the daily puzzle, once the store has said whether the key has
// tried it.
#pragma once

#include "server/game/requests/call.h"

// These serve `new` and `restore`, as their handlers would. The board has a seed or a challenge, or
// is today's daily puzzle.
bool contest_ask(const struct call *call, const struct new_request *board, bool is_daily);
bool contest_answer(const struct call *call, struct store_task *task);

// Names the puzzle that the store has been asked about, as for puzzle_of_contest(). It borrows from
// the task. This refuses a challenge that is unknown or has closed.
bool contest_name(const struct call *call, const struct try_task *asked, struct puzzle *named);
