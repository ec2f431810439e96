// What every node is told at once: the lobby's solves, which boards are being raced, the public
// rooms, and which sessions Redis may have lost track of.
#pragma once

#include "common/varint.h"
#include "server/cluster/directory/tokens.h"
#include "server/game/hub_cluster.h"

#define BROADCAST_CHANNEL "news"

struct broadcast {
    const struct node *node;
    struct hub *hub;
    const struct tokens *tokens;
    int64_t untold_solves;    // since the last one that was sent
    struct buffer told_rooms; // the last such message
    int64_t rooms_due_at;     // when it is sent again even if nothing has changed
};

// A solve that is not told is only counted, and the count goes with the next one.
void broadcast_solve(struct broadcast *broadcast, const struct response *solved, bool is_told);
void broadcast_race(const struct broadcast *broadcast, const struct race_news *news);

// Tells who is online here and of the public rooms, if that has changed or is due again.
void broadcast_rooms(struct broadcast *broadcast);
// This node is stopping, so the others can forget its rooms at once.
void broadcast_no_rooms(const struct broadcast *broadcast);

// On connecting: sends our races again, and asks the other nodes to send theirs.
void broadcast_ask_for_races(const struct broadcast *broadcast);

// There may have been two copies of this session. If ours is in use, a node that has a dropped one
// ends it. Otherwise, the node that has one tells Redis so again.
void broadcast_session(const struct node *node, const char *token, bool is_in_use);

// Acts on a message from the channel. True if it shows that another node has just connected.
bool broadcast_receive(const struct broadcast *broadcast, struct varint_reader *message);
