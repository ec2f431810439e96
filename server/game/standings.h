// Who is ahead in a race that has had its GO.
#pragma once

#include "server/game/race.h"

// Borrows from the race and its sessions.
struct ranked {
    struct standing standing;
    const struct board *board;
    enum racer_status status;
    int distance;
    int entered; // breaks ties, so that the order never flickers
};

// Fills race->count items, the leader first.
void standings_rank(const struct race *race, struct ranked *ranking);

// To the hub's gathered audience.
void standings_send_results(struct hub *hub, const struct race *race);
