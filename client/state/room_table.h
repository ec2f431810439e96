// The table that is shown between races: who is here, the last results, and any match.
#pragma once

#include "client/state/room.h"

// Writes the table afresh, and leaves it scrolled as it was. `self` is our handle.
void room_table_fill(struct room *room, const char *self);
