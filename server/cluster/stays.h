// Other nodes' players in our rooms. To the hub, each is a link like any other.
#pragma once

#include "server/cluster/peers.h"

// Effects for the hub that pass local links on to the cluster's `local_host`.
struct hub_host stays_host(struct cluster *cluster);

void stays_take_frame(struct cluster *cluster, struct peer *peer, enum frame frame, uint64_t id,
                      struct reader *body);

// Looks at one stay that something has happened to: its line may be done, or its stay over. False
// if there is none.
bool stays_review(struct cluster *cluster);

// As if their sockets had dropped: their seats are held.
void stays_drop_all(struct cluster *cluster, struct peer *peer);
