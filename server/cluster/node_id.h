// The name that a node puts at the start of its tokens.
#pragma once

#include "protocol/messages/values.h"

enum {
    NODE_ID_LENGTH = TOKEN_MAX_LENGTH - TOKEN_LENGTH
};

struct node_id {
    char text[NODE_ID_LENGTH + 1];
    int lock; // a descriptor, or -1
};

// It is kept in a file beside the database, and not in it: so tokens outlast a restart, while a
// node that is seeded from a backup is a new one. With a NULL path, it is drawn afresh.
struct node_id node_id_take(const char *database_path);
void node_id_release(struct node_id *node);
