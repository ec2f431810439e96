// A session's journey from one node to another. Its clock runs on meanwhile, and a `resume` can
// find it at any moment.
#pragma once

#include "server/cluster/directory/tokens.h"
#include "server/cluster/relay/peers.h"

// Takes the link's session out of the hub. The caller needs snapshot_free().
struct snapshot travel_depart(const struct node *node, struct hub *hub, struct link *link);

// The session has been posted to the peer. This sends it, and only then tells Redis where it is. So
// a request that follows Redis's answer cannot get there first.
void travel_announce(const struct tokens *tokens, struct peer *peer, const char *token);

// Gives the session to the hub. `link` may be NULL. The snapshot has been at this node since
// `received_at`.
void travel_arrive(const struct node *node, struct hub *hub, struct link *link,
                   struct snapshot *snapshot, int64_t received_at);
