// Live rivals. One message, of the leaders alone, serves the whole room, so traffic grows with the
// number of receivers and not with its square.
#pragma once

#include "server/game/room.h"

// Notes that a board in the room's race has changed.
void progress_schedule(struct hub *hub, struct room *room);
