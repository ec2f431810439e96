// Answers the hub's queries. Each walks an index for no more rows than it returns.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

void reads_answer(struct database *database, struct store_task *task);

// 0, which matches nobody, for one who has no results.
int64_t reads_player_number(struct database *database, const struct digest *player);
