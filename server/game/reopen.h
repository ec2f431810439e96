// Opens a room again from its snapshot. room/room_saves.c does the reverse.
#pragma once

#include "server/game/hub_internal.h"

// No room of that name is open. Everyone in the snapshot gets a seat as if they had just dropped.
// `last_outcome` may be NULL. If the room comes back with no people, someone must enter it at once.
struct room *reopen_room(struct hub *hub, const struct room_snapshot *snapshot,
                         const struct race_outcome *last_outcome);
