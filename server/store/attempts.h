// Looks up a player's stored attempts at a deal. Only the first of them may rank.
#pragma once

#include "server/game/records/result.h"
#include "server/store/deals.h"

// Machines hear of attempts in different orders, so all of them take the first by this key.
#define AGE_OF(table) "(" table ".unix_ms, " table ".seed_rank = 0, " table ".id)"
// This is a condition on a row of `results`.
// clang-format off
#define HAS_EARLIER_ATTEMPT \
    "EXISTS (SELECT 1 FROM results AS other INDEXED BY results_tried" \
    " WHERE " SAME_DEAL("other", "results") " AND other.player = results.player" \
    " AND other.averaged IN (0, 1) AND " AGE_OF("other") " < " AGE_OF("results") ")"
// clang-format on

// A time just after one of the attempts, or 0 if there is none.
int64_t attempts_time_after(struct database *database, int64_t player, const struct deal *deal);

// Whether an attempt at the result's deal came before it.
bool attempts_have_earlier(struct database *database, int64_t player, const struct result *result);
// Within a transaction, makes repeats of those that came after it, which then answer no challenge.
// Returns whether any had a rank.
bool attempts_unrank_later(struct database *database, int64_t player, const struct result *result);
