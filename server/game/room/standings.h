// Who is ahead in a race that has had its GO.
#pragma once

#include "server/game/room/race.h"

// Where one entrant stands. It borrows from the race and its sessions.
struct position {
    const struct entrant *entrant;
    const char *handle;
    const char *name;
    int stage;
    int64_t moves;
    int64_t place;
    int distance;
    bool has_forfeited;
};

// Fills in race->count positions, with the leader first.
void standings_rank(const struct race *race, struct position *positions);

// Every entrant has stopped playing, and has been released. The caller frees the outcome.
struct race_outcome *standings_outcome(const struct race *race);
