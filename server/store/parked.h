// Boards in progress, between a stop and the next start.
#pragma once

#include "server/game/hub.h"
#include "server/store/database.h"

bool parked_save(struct database *database, struct hub *hub, int64_t now);

// Moves them to the hub: left here, a later crash would bring back a board that has moved on.
bool parked_restore(struct database *database, struct hub *hub, int64_t now);
