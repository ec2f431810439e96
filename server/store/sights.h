// When each key was first dealt a contest's board, or watched someone else solve it, which spends
// its try. A sight lasts until the key has a result for that deal, or for 30 days. All that writes
// here is for within a transaction.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

// A spent sight wins over one that is not, and otherwise the earlier wins. One that was made here
// is listed as a change.
void sights_save(struct database *database, const struct sight_task *sight, bool is_copied);
// Finds a sight by its key in the list of changes. Returns false if it has gone.
bool sights_find_listed(struct database *database, const char *key, struct sight_task *sight);

// What the player's sight of the deal says of their try, unless it has expired by `now`.
struct first_try sights_find(struct database *database, const struct digest *player,
                             const struct deal *deal, int64_t now_unix_ms);
// Gives the same as of the result's time, and drops the sight, since the result takes its place.
struct first_try sights_take(struct database *database, const struct result *result);

// The time of the player's latest sight, or 0.
int64_t sights_latest_time(struct database *database, const struct digest *player,
                           bool counts_copies);
// Deletes the sight with this number, if the erasure covers it. Today's daily puzzle stays spent.
void sights_erase(struct database *database, const char *number, const struct ruling *erasure);
