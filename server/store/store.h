// The records: SQLite on a thread of its own, so that neither a slow disk nor the solver's threads
// can hold up the other. Failures are explained on standard error.
#pragma once

#include <uv.h>

#include "server/game/hub.h"

struct store_settings {
    const char *folder; // NULL for the default
    bool is_in_memory;
    bool must_exist;
    int max_mb; // 0 for the default
};

// NULL when the records cannot be used; they are then left as they were.
struct store *store_open(struct store_settings settings);
struct store_runner store_runner(struct store *store);

// For several machines, which need a real store. The path is NULL in memory.
const char *store_path(const struct store *store);
void store_use_daily_secret(struct store *store, const char *secret);

// For an operator, in place of serving.
bool store_remove_result(struct store *store, const char *id);

// Gives the hub the boards that the last stop parked, and starts to take its tasks.
void store_serve(struct store *store, uv_loop_t *loop, struct hub *hub);

// After the loop has ended, and before the hub does: hands back every task, and parks its boards.
void store_close(struct store *store);
