// Deals a chosen seed or the daily puzzle, once the store has said whether the key has tried it.
#pragma once

#include "server/game/requests/call.h"

// These serve `new` and `restore`, as their handlers would. The request has a seed or is for
// today's daily puzzle.
bool contest_ask(const struct call *call, const struct deal_fields *fields, bool is_daily);
bool contest_answer(const struct call *call, struct store_task *task);
