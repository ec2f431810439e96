// The SQL of a database that is one copy among several nodes'. All of it is for the store's thread.
#pragma once

#include "server/game/records/result.h"
#include "server/store/database.h"

// How far this node has got with the stream of results that the nodes share. It is kept in
// `settings`, and written in the same transaction as the results that it counts.
struct stream_position {
    char redis_run[48];  // the run of Redis that the other two belong to; empty before the first
    char last_entry[48]; // the id of the last entry of the stream that is in the database
    int64_t last_row;    // the number of the last result that need not be added to the stream
    int64_t last_change; // the same, in the list of changes (changes.h)
};

// False if the database failed.
bool replica_read_position(struct database *database, struct stream_position *position);

// The number of the first result made at or after `unix_ms`, or 0 if there is none. False if the
// database failed.
bool replica_find_row_since(struct database *database, int64_t unix_ms, int64_t *number);

// Ends a transaction, in which writes_copy() has taken in the results up to `position`. False if
// none of it could be written.
bool replica_commit(struct database *database, const struct stream_position *position,
                    const char *daily_secret);

// A walk through the results in the order that they were saved.
struct replica_walk {
    struct database *database;
    sqlite3_stmt *rows;
    int64_t last_row; // the number of the last one passed, whichever node made it
};

// Covers at most `limit` results, from the one after number `after`.
struct replica_walk replica_walk(struct database *database, int64_t after, int limit);
// Gives the next result that was made on this node, which needs result_free(). The walk needs
// database_end() afterwards.
bool replica_next_own(struct replica_walk *walk, struct result *result);
