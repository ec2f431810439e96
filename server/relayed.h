// Shows the admin commands whom the cluster is relaying, since neither part may use the other.
#pragma once

#include "server/admin/relayed_player.h"
#include "server/net/net.h"

// The list is empty outside a cluster.
struct relayed_players relayed_list(const struct net *net);
