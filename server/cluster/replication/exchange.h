// The part of a round of replication that runs on the store's thread: entries of the stream go into
// the database, and this node's new results come out as entries.
//
// An entry is a run of results, each as counted bytes, or else a run of changes to players, races
// and rooms, as in server/store/changes.h.
#pragma once

#include "common/varint.h"
#include "server/store/replica.h"
#include "server/store/schema.h"

enum {
    // A round shares results until it reaches either of these.
    EXCHANGE_MAX_ROWS = 500,
    EXCHANGE_ENOUGH_BYTES = 1024 * 1024,
};

struct exchange {
    struct stream_position position;
    char daily_secret[DAILY_SECRET_BYTES]; // the cluster's, which is saved along with the position

    struct buffer incoming;       // other nodes' entries, each as counted bytes
    char incoming_last_entry[48]; // the id of the last entry that was read, or empty for none
    struct buffer outgoing;       // our entries, each as counted bytes
    int64_t outgoing_last_row;    // what `position.last_row` becomes once they are in the stream
    // The same three, for changes. Ours make one entry a round.
    struct buffer incoming_changes;
    struct buffer outgoing_changes;
    int64_t outgoing_last_change;

    // What the database holds, so that a round with nothing new writes nothing.
    struct stream_position saved_position;
    char saved_secret[DAILY_SECRET_BYTES];
};

// Saves `incoming`, and moves `position.last_entry` on if that worked. Then fills `outgoing`.
void exchange_run(struct exchange *exchange, struct database *database);
void exchange_free(struct exchange *exchange);
