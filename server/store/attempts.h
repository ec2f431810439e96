// Looks up a player's stored attempts at a deal. Only the first of them may rank.
#pragma once

#include "server/game/records/result.h"
#include "server/store/database.h"

// A time just after one of the attempts, or 0 if there is none.
int64_t attempts_time_after(struct database *database, int64_t player, const struct deal *deal);

// Whether an attempt at the result's deal came before it.
bool attempts_have_earlier(struct database *database, int64_t player, const struct result *result);
// Within a transaction, makes repeats of those that came after it. Returns whether any had a rank.
bool attempts_unrank_later(struct database *database, int64_t player, const struct result *result);
