// The records: SQLite on a thread of its own, so that neither a slow disk nor the solver's threads
// can hold up the other. Failures are explained on standard error.
#pragma once

#include <uv.h>

#include "server/game/hub.h"
#include "server/store/chore.h"

struct store_settings {
    const char *folder; // NULL for the default
    bool is_in_memory;
    bool must_exist;
    int max_mb; // 0 for the default
};

// NULL when the records cannot be used; they are then left as they were.
struct store *store_open(struct store_settings settings);
struct store_runner store_runner(struct store *store);

// Work on the database that is not the hub's. The caller owns it, and lends it until `done`.
struct database;
struct store_call {
    void *context;
    void (*run)(void *context, struct database *database); // on the store's thread
    void (*done)(void *context);                           // afterwards, on the loop
    STAILQ_ENTRY(store_call) in_store;
};

// These three are for the cluster, and are missing from a build that keeps no records.
//
// Calls run in the order that they were started. A query sees what every earlier call wrote.
void store_start_call(struct store *store, struct store_call *call);
// NULL for a store in memory.
const char *store_path(const struct store *store);
void store_use_daily_secret(struct store *store, const char *secret);

// Only for a build that keeps records. Each chore's `done` is called, by store_close() at the
// latest.
void store_start_chore(struct store *store, struct chore *chore);

// For an operator, in place of serving.
bool store_remove_result(struct store *store, const char *id);

// Gives the hub its rulings and the boards that the last stop parked, and starts to take its tasks.
// In a cluster, another machine may have had the stopped rooms since, so there they wait until
// someone joins.
void store_serve(struct store *store, uv_loop_t *loop, struct hub *hub, bool reopens_rooms);

// After the loop has ended, and before the hub does: hands back every task, and parks its boards.
void store_close(struct store *store);
