// What the game asks of the store, which works on a thread of its own. In each kind of task, the
// game fills in the first group of fields and the store fills in the second.
#pragma once

#include <sys/queue.h>

#include "common/arena.h"
#include "server/game/records/result.h"

enum store_task_kind {
    STORE_SAVE,
    STORE_TOP,
    STORE_STATS,
    STORE_LAST_NAME,
    STORE_FIND,
    STORE_EXPORT,
};

struct save_task {
    struct result result;

    bool is_fastest;
    bool is_shortest;
    bool is_repeat;
};

struct top_task {
    struct deal deal;
    char daily[DATE_BYTES];
    enum measure by;
    int64_t limit;

    struct list entries; // Each is a struct top_entry.
};

struct stats_task {
    struct shape size;

    struct stats_response stats;
};

struct last_name_task {
    char name[NAME_MAX_BYTES + 1]; // The store leaves it empty if the asker has no solves.
};

struct find_task {
    struct result_id id;

    struct result found; // Its start board is NULL if there is no such solve.
};

struct export_task {
    struct result_id after; // It is empty for the first page.

    struct result *results;
    size_t count;
    bool has_more;
    bool is_after_unknown;
};

// The game owns the task, and lends it to the runner until hub_store_done(). A query sees every
// save that was started before it, unless writes are failing.
struct store_task {
    enum store_task_kind kind;
    struct digest asker; // This is the player who made a query.
    // A query may fail at any time. A save fails only at exit, since until then it is tried again.
    bool has_failed;
    struct arena arena; // It holds the answer's lists and text.
    union {
        struct save_task save;
        struct top_task top;
        struct stats_task stats;
        struct last_name_task last_name;
        struct find_task find;
        struct export_task export;
    } as;
    STAILQ_ENTRY(store_task) in_runner;
};

// Frees what the task holds, but not the task itself.
void store_task_free(struct store_task *task);

struct store_runner {
    void *context;
    void (*start)(void *context, struct store_task *task);
    digest_function *digest;
    const char *daily_secret; // It outlives the hub.
    bool is_durable;
};
