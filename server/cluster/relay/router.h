// Decides, for each line from a socket here, whether it is for our hub or for another node's.
#pragma once

#include "server/cluster/directory/leases.h"
#include "server/cluster/relay/forwarded_players.h"

struct router {
    const struct node *node;
    struct leases *leases;
    struct forwarded_players *forwarded;
};

// False if the line is for our hub, at once. `request` is NULL for a blank line.
bool router_take(struct router *router, struct connection *connection, const char *line,
                 size_t length, const struct request *request);

// Deals with one line that was put aside and is now due. False if there is none.
bool router_retry_next(struct router *router);
