// Reads a leaderboard or a challenge's table, and the asker's place on it.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

// A place far down is slow to count. So this returns false on finding one, unless the task is
// known to be long.
bool leaderboards_read(struct database *database, struct store_task *task);
