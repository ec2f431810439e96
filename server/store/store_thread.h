// The store's thread, and the queues that it shares with the loop. store.c has the loop's side.
#pragma once

#include "server/store/schema.h"
#include "server/store/store.h"
#include "server/store/upkeep.h"
#include "server/store/writes.h"

// How long to wait for a lock. It is short while serving, because queries wait behind a write.
enum {
    SERVING_LOCK_WAIT_MS = 100,
    PATIENT_LOCK_WAIT_MS = 3000,
};

STAILQ_HEAD(call_queue, store_call);

struct store {
    struct database database; // the thread's, while it runs
    struct upkeep upkeep;     // the same
    bool is_durable;
    char daily_secret[DAILY_SECRET_BYTES];
    char *path;
    struct hub *hub; // NULL until it serves
    uv_thread_t thread;
    uv_async_t wakes_loop;

    uv_mutex_t mutex; // guards the rest
    uv_cond_t wakes_thread;
    struct task_queue waiting;
    struct task_queue finished;
    struct call_queue waiting_calls;
    struct call_queue finished_calls;
    struct chore_queue waiting_chores;
    struct chore_queue finished_chores;
    bool is_failing;
    bool is_stopping;
};

// The thread's whole life. The context is the store. It returns once `is_stopping` is set and all
// that waits is written.
void store_thread_run(void *context);
