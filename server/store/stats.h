// Reads one player's figures at one size.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

void stats_read(struct database *database, struct store_task *task);
