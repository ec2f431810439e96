// Boards in progress, between a stop and the next start.
#pragma once

#include "server/game/hub.h"
#include "server/store/database.h"

bool parked_save(struct database *database, struct hub *hub, int64_t now);

// Gives them to the hub and deletes them, or a later crash would bring back an out-of-date board.
bool parked_restore(struct database *database, struct hub *hub, int64_t now);
