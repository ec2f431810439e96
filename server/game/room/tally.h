// Keeps the seats of a room in step with its members. Wins belong to a key, and each seat has a
// copy of its key's. A bot has no key, and nor has anyone on a server with no store, so theirs end
// with the seat.
#pragma once

#include "server/game/room/room.h"

// The seat is new, or has a new key or name. A kept or locked room enrols everyone who sits in it.
void tally_note_seat(struct seat *seat);
void tally_enrol_all(struct room *room);

// Copies the seat's wins to the other seats of its key.
void tally_share_wins(const struct seat *seat);
void tally_add_win(struct seat *seat);
// The same, for a winner who left the room before their place was certain.
void tally_add_absent_win(struct room *room, struct racer_outcome *winner);
void tally_reset(struct room *room);
