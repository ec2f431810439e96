// Deals a chosen seed, a challenge or the daily puzzle, once the store has said whether the key has
// tried it.
#pragma once

#include "server/game/requests/call.h"

// These serve `new` and `restore`, as their handlers would. The board has a seed or a challenge, or
// is today's daily puzzle.
bool contest_ask(const struct call *call, const struct new_request *board, bool is_daily);
bool contest_answer(const struct call *call, struct store_task *task);

// Refuses a challenge that is unknown or has closed. Otherwise it fills in `named`, as
// puzzle_of_contest() takes it, which borrows from the task.
bool contest_check_puzzle(const struct call *call, const struct try_task *asked,
                          struct puzzle *named);

// Gives up the caller's try at a challenge, which is not over. This serves `forfeit`.
bool contest_give_up(const struct call *call);
