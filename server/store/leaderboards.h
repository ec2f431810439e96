// Answers `top`.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

void leaderboards_read(struct database *database, struct store_task *task);
