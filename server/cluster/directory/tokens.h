// Which node has the session for a token. A token starts with the id of the node that made it, so
// Redis needs a key only for a session that has moved away from there.
#pragma once

#include "server/cluster/directory/node.h"
#include "server/game/hub_cluster.h"

struct tokens {
    const struct node *node;
    // Keys are named by a token's digest, so that a list of Redis's keys gives no token away.
    struct digest (*digest)(const char *text);
};

// The session is at, or on its way to, the node that has this id or address.
void tokens_note_place(const struct tokens *tokens, const char *token, const char *place);
// The session has ended on this node. Without this, a stream of short visits could fill Redis.
void tokens_note_end(const struct tokens *tokens, const char *token);
// The session has come to this node.
void tokens_note_arrival(const struct tokens *tokens, const char *token);
// Notes the hub's sessions again, for when Redis may have lost its data.
void tokens_note_all(struct tokens *tokens, const struct hub *hub);

// The reply is the address of the node that should have the session, or empty if that has gone.
void tokens_locate(const struct tokens *tokens, const char *token, struct redis_waiter waiter);
