#include "server/store/store_thread.h"

#include "server/os/log.h"
#include "server/os/priority.h"
#include "server/store/backlog.h"
#include "server/store/reads.h"

enum {
    RETRY_NS = 250 * 1000 * 1000
};

// What the thread has taken on. Saves stay here for as long as they cannot be written.
struct workload {
    struct backlog backlog;
    struct task_queue saves;
    struct call_queue calls;
    struct task_queue queries;
};

// The next batch waits until the loop has collected the last one. So however slow the loop is,
// answers never pile up for it. The mutex is held.
static bool may_take_batch(const struct store *store, const struct workload *load)
{
    return STAILQ_EMPTY(&store->finished) &&
           !(STAILQ_EMPTY(&store->waiting) && backlog_is_empty(&load->backlog));
}

// Waits for work, or for the time to try again. The mutex is held.
static void wait_for_work(struct store *store, const struct workload *load, uint64_t wait_ns)
{
    if (may_take_batch(store, load) || !STAILQ_EMPTY(&store->waiting_calls) ||
        !STAILQ_EMPTY(&store->waiting_chores) || store->is_stopping)
        return;
    if (wait_ns == UPKEEP_IDLE)
        uv_cond_wait(&store->wakes_thread, &store->mutex);
    else if (wait_ns > 0)
        uv_cond_timedwait(&store->wakes_thread, &store->mutex, wait_ns);
}

// Returns false once it is time to stop, having taken all that is left.
static bool take_work(struct store *store, struct workload *load)
{
    uint64_t wait_ns = upkeep_wait_ns(&store->upkeep);
    if (!STAILQ_EMPTY(&load->saves) && wait_ns > RETRY_NS)
        wait_ns = RETRY_NS;
    struct task_queue arrived = STAILQ_HEAD_INITIALIZER(arrived);
    uv_mutex_lock(&store->mutex);
    wait_for_work(store, load, wait_ns);
    bool takes_batch = may_take_batch(store, load);
    STAILQ_CONCAT(&arrived, &store->waiting);
    STAILQ_CONCAT(&load->calls, &store->waiting_calls);
    STAILQ_CONCAT(&store->upkeep.chores, &store->waiting_chores);
    bool goes_on = !store->is_stopping;
    uv_mutex_unlock(&store->mutex);

    struct store_task *task = NULL;
    STAILQ_FOREACH (task, &arrived, in_runner)
        backlog_add(&load->backlog, task);
    if (takes_batch)
        backlog_take_batch(&load->backlog, &load->saves, &load->queries);
    while (!goes_on && !backlog_is_empty(&load->backlog))
        backlog_take_batch(&load->backlog, &load->saves, &load->queries);
    return goes_on;
}

static void hand_back(struct store *store, struct task_queue *tasks, bool is_failing)
{
    uv_mutex_lock(&store->mutex);
    STAILQ_CONCAT(&store->finished, tasks);
    store->is_failing = is_failing;
    uv_mutex_unlock(&store->mutex);
    uv_async_send(&store->wakes_loop);
}

// Whatever has gathered during one commit shares the next, and its one sync of the disk.
static bool save_all(struct store *store, struct task_queue *saves, bool was_failing)
{
    bool is_saved = writes_save(&store->database, saves);
    if (!is_saved && !was_failing)
        log_line(LOG_ERROR, "results cannot be saved, and will be tried again: %s",
                 store->database.error);
    if (is_saved && was_failing)
        log_line(LOG_INFO, "results are being saved again");

    struct task_queue none = STAILQ_HEAD_INITIALIZER(none);
    hand_back(store, is_saved ? saves : &none, !is_saved);
    return is_saved;
}

static void give_up(struct store *store, struct task_queue *saves)
{
    int count = 0;
    struct store_task *task = NULL;
    STAILQ_FOREACH (task, saves, in_runner) {
        task->has_failed = true;
        count += task->kind == STORE_SAVE;
    }
    if (count > 0)
        log_line(LOG_ERROR, "%d unsaved results are lost: %s", count, store->database.error);
    hand_back(store, saves, false);
}

static void run_calls(struct store *store, struct call_queue *calls)
{
    struct store_call *call = NULL;
    STAILQ_FOREACH (call, calls, in_store)
        call->run(call->context, &store->database);
    upkeep_look_for_rulings(&store->upkeep);
    uv_mutex_lock(&store->mutex);
    STAILQ_CONCAT(&store->finished_calls, calls);
    uv_mutex_unlock(&store->mutex);
    uv_async_send(&store->wakes_loop);
}

// A query that proves to be long waits for another turn, so that a batch is never full of them.
static void answer_all(struct store *store, struct workload *load, bool is_failing)
{
    struct task_queue answered = STAILQ_HEAD_INITIALIZER(answered);
    for (struct store_task *task = NULL; (task = STAILQ_FIRST(&load->queries));) {
        STAILQ_REMOVE_HEAD(&load->queries, in_runner);
        if (reads_answer(&store->database, task))
            STAILQ_INSERT_TAIL(&answered, task, in_runner);
        else
            backlog_add(&load->backlog, task);
    }
    hand_back(store, &answered, is_failing);
}

static void hand_back_chores(struct store *store)
{
    if (STAILQ_EMPTY(&store->upkeep.finished))
        return;
    uv_mutex_lock(&store->mutex);
    STAILQ_CONCAT(&store->finished_chores, &store->upkeep.finished);
    uv_mutex_unlock(&store->mutex);
    uv_async_send(&store->wakes_loop);
}

// Saves come first and queries last, so that each sees what was written before it was started.
void store_thread_run(void *context)
{
    struct store *store = context;
    struct workload load = {.saves = STAILQ_HEAD_INITIALIZER(load.saves),
                            .calls = STAILQ_HEAD_INITIALIZER(load.calls),
                            .queries = STAILQ_HEAD_INITIALIZER(load.queries)};
    priority_lower(PRIORITY_STORE);
    upkeep_start(&store->upkeep);
    uint64_t retry_at = 0; // 0 while writes succeed
    for (bool goes_on = true; goes_on;) {
        goes_on = take_work(store, &load);
        sqlite3_busy_timeout(store->database.connection,
                             goes_on ? SERVING_LOCK_WAIT_MS : PATIENT_LOCK_WAIT_MS);
        if (!goes_on)
            upkeep_stop(&store->upkeep);
        if (!STAILQ_EMPTY(&load.saves) && (uv_hrtime() >= retry_at || !goes_on))
            retry_at = save_all(store, &load.saves, retry_at != 0) ? 0 : uv_hrtime() + RETRY_NS;
        if (!STAILQ_EMPTY(&load.calls))
            run_calls(store, &load.calls);
        if (!STAILQ_EMPTY(&load.queries) && goes_on)
            answer_all(store, &load, retry_at != 0);
        if (goes_on)
            upkeep_take_turn(&store->upkeep);
        hand_back_chores(store);
    }
    // Whoever asked these has gone by now.
    STAILQ_CONCAT(&load.saves, &load.queries);
    give_up(store, &load.saves);
}
