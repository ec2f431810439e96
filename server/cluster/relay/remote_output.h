// The hub's effects, on a node of a cluster. Those for remote players become frames, and the rest
// are passed on to the sockets here.
#pragma once

#include "server/cluster/relay/peers.h"
#include "server/game/hub_cluster.h"

struct remote_output {
    struct peers *peers;
    const struct hub *hub;
    struct effects local;      // the effects that the hub had before
    struct link **local_links; // while a message is being sent: who here hears it
    size_t local_capacity;
};

struct effects remote_output_effects(struct remote_output *output);

// Sends to those of the links that are remote, in one frame for each peer and format.
void remote_output_send(struct peers *peers, struct link *const *links, size_t count,
                        const struct response *response, enum delivery delivery);
