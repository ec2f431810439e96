// What every node is told at once: the lobby's solves, and which boards are being raced.
#pragma once

#include "common/varint.h"
#include "server/cluster/directory/node.h"
#include "server/game/hub_cluster.h"

#define BROADCAST_CHANNEL "news"

struct broadcast {
    const struct node *node;
    struct hub *hub;
    int64_t untold_solves; // since the last one that was sent
};

// A solve that is not told is only counted, and the count goes with the next one.
void broadcast_solve(struct broadcast *broadcast, const struct response *solved, bool is_told);
void broadcast_race(const struct broadcast *broadcast, const struct race_news *news);

// On connecting: sends our races again, and asks the other nodes to send theirs.
void broadcast_ask_for_races(const struct broadcast *broadcast);

// Passes a message from the channel on to the hub.
void broadcast_receive(const struct broadcast *broadcast, struct varint_reader *message);
