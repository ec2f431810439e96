// The real store's SQL on a database in memory, with no thread. A task waits until it is finished
// by hand, so a test decides the order of everything.
#pragma once

#include "server/game/hub.h"
#include "server/store/writes.h"

struct memory_store {
    struct task_queue tasks;
    struct database *database; // It is borrowed, and several stores may share it.
};

// `database` starts zeroed, and its owner closes it. The store must not be moved afterwards.
struct store_runner memory_store_init(struct memory_store *store, struct database *database);

// Opens the database if it is not open yet. That is slow, so it waits for the first use.
struct database *memory_store_database(struct memory_store *store);

// Finishes the oldest task, or returns false if there is none.
bool memory_store_finish(struct memory_store *store, struct hub *hub, int64_t now);
