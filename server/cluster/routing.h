// Decides, for each of our players' lines, whether it is for our hub or for another node's.
#pragma once

#include "server/cluster/relays.h"

// The router's `take`.
bool routing_take(void *context, struct connection *connection, const char *line, size_t length,
                  const struct request *request);

// Routes one line again that had been put aside. False if there is none.
bool routing_take_due(struct cluster *cluster);
