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

// Random hex digits.
void node_id_draw(char text[NODE_ID_LENGTH + 1]);

// The id is kept in a file, so that tokens outlast a restart. That file is beside the database and
// not in it, so that a node seeded from a backup gets an id of its own. With a NULL path, the id is
// new each time.
struct node_id node_id_take(const char *database_path);
void node_id_release(struct node_id *node);
