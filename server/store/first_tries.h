// Works out what has become of a player's first try at a deal, from their results and sights.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

// `daily` is the deal's date, or is empty.
struct first_try first_tries_read(struct database *database, const struct digest *player,
                                  const struct deal *deal, const char *daily, int64_t now_unix_ms);
