// Lets a player whose socket is on one node play in a room on another. This file puts the folder's
// parts together, hands each frame to the right one, and decides when a peer is gone.
#pragma once

#include "server/cluster/relay/remote_output.h"
#include "server/cluster/relay/remote_players.h"
#include "server/cluster/relay/router.h"

struct relay {
    struct leases *leases;
    struct peers peers;
    struct forwarded_players forwarded;
    struct remote_players remote;
    struct remote_output output;
    struct router router;
};

// The relay must not move afterwards. The caller sets `output.local`.
void relay_init(struct relay *relay, struct net *net, struct leases *leases,
                const struct tokens *tokens);
// It has no peers and no players by now.
void relay_free(struct relay *relay);

void relay_receive_batch(struct relay *relay, struct varint_reader *batch);
// Reviews the remote players, and gives each peer's batch to Redis.
void relay_flush(struct relay *relay);

// This node is stopping, and has shared its rooms and given up their leases.
void relay_hand_over(struct relay *relay);

// Asks Redis whether each peer is still at its address, and forgets those that are not.
void relay_check_peers(struct relay *relay);
// Forgetting a peer strands our players in its rooms, and drops its players from ours.
void relay_forget_peers(struct relay *relay);
