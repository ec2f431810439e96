// Gives every node every result. Each node adds its own to one Redis stream, once they are on its
// disk, and copies the others' into its database. A result has an id, so both steps are safe to
// repeat, and a node that is unsure how far it got simply does them again.
#pragma once

#include "server/cluster/directory/node.h"
#include "server/store/store.h"

struct replication *replication_create(const struct node *node, struct store *store);
// After the store has closed.
void replication_destroy(struct replication *replication);

// For each new connection to Redis.
void replication_connect(struct replication *replication);
void replication_heartbeat(struct replication *replication);
// True once each time that Redis is found to have lost its data.
bool replication_take_loss(struct replication *replication);
// Starts a round, unless one is under way.
void replication_tick(struct replication *replication);

// Adds a room to the stream at once. A node that is stopping has no time for another round.
void replication_share_room(struct replication *replication, const struct room_snapshot *room);

// This node's database has all that was in the stream at this time.
int64_t replication_caught_up_at(const struct replication *replication);
