// Applies renames and erasures to what a room remembers of a player: as a member, in the race under
// way, and in the last one. The sessions that sit in the room are the caller's business.
#pragma once

#include "server/game/records/rulebook.h"
#include "server/game/room/room.h"

// Returns false if the room knew nothing of that player.
bool room_rulings_apply(struct room *room, const struct ruling *ruling);

// The room has just been opened from a snapshot of this time, which may have missed some rulings.
void room_rulings_catch_up(struct room *room, const struct rulebook *book, int64_t taken_unix_ms);
