// Keeps the stream of results within its share of Redis's memory. A node measures and trims the
// stream, may then add a certain number of bytes, and after that must measure again.
#pragma once

#include "server/cluster/directory/node.h"

#define STREAM PREFIX "results"
#define STREAM_KEPT_MS (INT64_C(7) * 24 * 60 * 60 * 1000)

enum {
    // An entry is not trimmed to make space until it is this old, so that the others can read it.
    STREAM_SAFE_MS = 5000
};

struct stream_space {
    const struct node *node;
    int64_t allowance; // bytes that this node may still add
    bool is_measuring;
    int64_t measures_at;
    int64_t warns_at;
};

// Measures and trims the stream, if that is due.
void stream_space_tick(struct stream_space *space);

static inline bool stream_space_is_left(const struct stream_space *space)
{
    return space->allowance > 0;
}
void stream_space_use(struct stream_space *space, size_t bytes);
// Redis has refused an entry, so no more are added until the stream has been trimmed.
void stream_space_note_refusal(struct stream_space *space);
