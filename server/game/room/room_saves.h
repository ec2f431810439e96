// Takes snapshots of rooms for the store. reopen.c does the reverse.
#pragma once

#include "server/game/room/room.h"

// Makes the room a kept one for 90 days from now, or gives a kept room that long again.
void room_saves_keep(struct room *room, struct digest owner);

// Call this after any change to the room's memory. It does nothing unless the room is kept, or the
// store has a snapshot of it that must be replaced.
void room_saves_note_change(struct room *room);

// Saves every room with all its seats, for the next start. Nothing is saved after this.
void room_saves_stop(struct rooms *rooms);
