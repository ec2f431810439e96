// Results between nodes. Each node adds its own to one Redis stream, once they are on its disk, and
// folds the others' into its database. Both are safe to repeat, since a result has an id; so after
// any doubt, a node simply goes back.
#pragma once

#include "server/cluster/node.h"

struct ledger *ledger_create(struct cluster *cluster);
void ledger_destroy(struct ledger *ledger);

// For each new connection to Redis.
void ledger_connect(struct cluster *cluster);
void ledger_beat(struct cluster *cluster);
// Starts a round, unless one is under way.
void ledger_tick(struct cluster *cluster);
