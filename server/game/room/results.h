// What follows the end of a race: its outcome is stored, and the room is told.
#pragma once

#include "server/game/room/room.h"

// The room takes ownership of the outcome.
void results_publish(struct room *room, struct race_outcome *outcome);

// Repeats the last results, and how their duel stands, to someone who may have missed them.
void results_repeat(const struct seat *seat);

// The store has saved this race. If it was a duel, the two are told how they stand.
void results_take_saved_race(struct rooms *rooms, const struct race_outcome *saved);
