// What the hub asks of the store, which works on a thread of its own.
#pragma once

#include <sys/queue.h>

#include "common/arena.h"
#include "protocol/messages/request.h"
#include "protocol/messages/response.h"
#include "server/game/records/result.h"

struct database;

enum store_task_kind {
    STORE_SAVE,   // result -> is_fastest, is_shortest, is_repeat
    STORE_TOP,    // result's player, deal and daily; by, limit -> entries
    STORE_STATS,  // result's player and size -> stats
    STORE_NAME,   // result's player -> result's name, their latest; or empty
    STORE_FIND,   // result's id -> found
    STORE_CALL,   // not the hub's: `run` on the store's thread, and then `done` on the loop
    STORE_EXPORT, // result's player, and id to begin after -> found, has_more; or is_unknown
};

// The hub owns it, and lends it to the runner until hub_store_done(). A question sees every save
// that was started before it, unless writes are failing.
struct store_task {
    enum store_task_kind kind;
    struct result result;
    enum measure by;
    int64_t limit;
    void (*run)(struct database *database, struct store_task *task);
    void (*done)(struct store_task *task);

    bool has_failed;    // a save fails only at exit: until then it is tried again
    struct arena arena; // holds the answer's lists and text
    bool is_fastest;
    bool is_shortest;
    bool is_repeat;
    struct list entries;
    struct stats_response stats;
    struct result *found; // in the arena, but each needs result_free()
    size_t found_count;
    bool has_more;
    bool is_unknown;

    STAILQ_ENTRY(store_task) in_runner;
};

struct store_runner {
    void *context;
    void (*start)(void *context, struct store_task *task);
    struct digest (*digest)(const char *text); // a pure function
    const char *daily_secret;                  // outlives the hub
    bool is_durable;
};
