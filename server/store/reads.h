// Answers the hub's queries. Each walks an index for no more rows than it returns, except to count
// a place on a leaderboard.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

// Returns false if the query has proved to be long. It is then marked so, and must be given again.
bool reads_answer(struct database *database, struct store_task *task);
