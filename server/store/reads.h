// Answers the hub's queries. Each walks an index for no more rows than it returns.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

void reads_answer(struct database *database, struct store_task *task);
