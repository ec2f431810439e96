// A sweep applies a rename or an erasure to all that is stored of its player. It goes in small
// steps, so that other players' saves and queries come between them. Its place is stored with the
// ruling, so it goes on after a crash.
#pragma once

#include "server/game/records/ruling.h"
#include "server/store/database.h"

// Within a transaction, takes one step of the sweep that has had the fewest. So a small sweep never
// waits for a large one. Returns false if there was none to take.
bool sweeps_step(struct database *database);

bool sweeps_are_pending(struct database *database);
bool sweeps_is_done(struct database *database, const struct ruling *ruling);
