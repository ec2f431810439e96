#include "server/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/os/folders.h"
#include "server/game/hub_admin.h"
#include "server/os/clock.h"
#include "server/os/log.h"
#include "server/os/priority.h"
#include "server/store/backlog.h"
#include "server/store/parked.h"
#include "server/store/reads.h"
#include "server/store/rooms.h"
#include "server/store/rulings.h"
#include "server/store/schema.h"
#include "server/store/upkeep.h"
#include "server/store/writes.h"

enum {
    DISK_MAX_MB = 10240,
    MEMORY_MAX_MB = 256,
    RETRY_NS = 250 * 1000 * 1000,
    // Short while serving, as queries wait behind a write; long when nobody else does.
    SERVING_LOCK_WAIT_MS = 100,
    PATIENT_LOCK_WAIT_MS = 3000,
};

STAILQ_HEAD(call_queue, store_call);

// What the thread has taken on. Saves stay here for as long as they cannot be written.
struct workload {
    struct backlog backlog;
    struct task_queue saves;
    struct call_queue calls;
    struct task_queue queries;
};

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

static struct digest digest_of(const char *text)
{
    struct sha256_ctx sha256;
    uint8_t bytes[DIGEST_LENGTH / 2];
    sha256_init(&sha256);
    sha256_update(&sha256, strlen(text), (const uint8_t *)text);
    sha256_digest(&sha256, sizeof bytes, bytes);

    struct digest digest = {0};
    base16_encode_update(digest.text, sizeof bytes, bytes);
    return digest;
}

void store_start_chore(struct store *store, struct chore *chore)
{
    uv_mutex_lock(&store->mutex);
    STAILQ_INSERT_TAIL(&store->waiting_chores, chore, in_store);
    uv_cond_signal(&store->wakes_thread);
    uv_mutex_unlock(&store->mutex);
}

// A player's own erasure is the same work as an operator's.
struct erasure_chore {
    struct chore chore;
    struct store_task *task;
};

static void on_erased(struct chore *chore)
{
    const struct store *store = chore->context;
    struct erasure_chore *erasure = CONTAINER_OF(chore, struct erasure_chore, chore);
    erasure->task->has_failed = chore->error[0] != '\0';
    hub_store_done(store->hub, erasure->task, clock_now());
    free(erasure);
}

static void start_task(void *context, struct store_task *task)
{
    struct store *store = context;
    if (task->kind == STORE_ERASE) {
        struct erasure_chore *erasure = memory_zeroed(sizeof *erasure);
        *erasure = (struct erasure_chore){
            {CHORE_RULE, store, on_erased, .ruling = task->as.erasure}, task};
        store_start_chore(store, &erasure->chore);
        return;
    }
    uv_mutex_lock(&store->mutex);
    STAILQ_INSERT_TAIL(&store->waiting, task, in_runner);
    uv_cond_signal(&store->wakes_thread);
    uv_mutex_unlock(&store->mutex);
}

void store_start_call(struct store *store, struct store_call *call)
{
    uv_mutex_lock(&store->mutex);
    STAILQ_INSERT_TAIL(&store->waiting_calls, call, in_store);
    uv_cond_signal(&store->wakes_thread);
    uv_mutex_unlock(&store->mutex);
}

struct store_runner store_runner(struct store *store)
{
    return (struct store_runner){store, start_task, digest_of, store->daily_secret,
                                 store->is_durable};
}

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

static void answer_all(struct store *store, struct task_queue *queries, bool is_failing)
{
    struct store_task *task = NULL;
    STAILQ_FOREACH (task, queries, in_runner)
        reads_answer(&store->database, task);
    hand_back(store, queries, is_failing);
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
static void work(void *context)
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
            answer_all(store, &load.queries, retry_at != 0);
        if (goes_on)
            upkeep_take_turn(&store->upkeep);
        hand_back_chores(store);
    }
    // Whoever asked these has gone by now.
    STAILQ_CONCAT(&load.saves, &load.queries);
    give_up(store, &load.saves);
}

static void finish_chores(struct store *store, struct chore_queue *chores)
{
    for (struct chore *chore = NULL; (chore = STAILQ_FIRST(chores));) {
        STAILQ_REMOVE_HEAD(chores, in_store);
        if (chore->kind != CHORE_HEAR) {
            chore->done(chore);
            continue;
        }
        if (!store->is_stopping)
            hub_enforce(store->hub, &chore->ruling, clock_now());
        free(chore);
    }
}

static void on_finished(uv_async_t *async)
{
    struct store *store = CONTAINER_OF(async, struct store, wakes_loop);
    struct task_queue tasks = STAILQ_HEAD_INITIALIZER(tasks);
    struct call_queue calls = STAILQ_HEAD_INITIALIZER(calls);
    struct chore_queue chores = STAILQ_HEAD_INITIALIZER(chores);
    uv_mutex_lock(&store->mutex);
    STAILQ_CONCAT(&tasks, &store->finished);
    STAILQ_CONCAT(&calls, &store->finished_calls);
    STAILQ_CONCAT(&chores, &store->finished_chores);
    bool is_failing = store->is_failing;
    uv_cond_signal(&store->wakes_thread);
    uv_mutex_unlock(&store->mutex);

    for (struct store_task *task = NULL; (task = STAILQ_FIRST(&tasks));) {
        STAILQ_REMOVE_HEAD(&tasks, in_runner);
        hub_store_done(store->hub, task, clock_now());
    }
    for (struct store_call *call = NULL; (call = STAILQ_FIRST(&calls));) {
        STAILQ_REMOVE_HEAD(&calls, in_store);
        call->done(call->context);
    }
    finish_chores(store, &chores);
    hub_store_trouble(store->hub, is_failing);
}

// NULL, having said why, when there is no folder to be had. The caller frees the rest.
static char *make_path(struct store_settings settings)
{
    char *folder = settings.folder ? memory_copy_text(settings.folder)
                                   : folder_default("XDG_STATE_HOME", ".local/state");
    struct buffer path = {0};
    buffer_printf(&path, "%s/records.db", folder ? folder : "~");
    int error = folder ? 0 : ENOENT;
    if (!error && !settings.must_exist)
        error = folder_make(folder);
    free(folder);

    // Made here, so that it is private: it holds the secret of every daily puzzle.
    int file =
        error ? -1
              : open(path.bytes, O_RDWR | (settings.must_exist ? 0 : O_CREAT), S_IRUSR | S_IWUSR);
    if (file >= 0) {
        close(file);
        return path.bytes;
    }
    fprintf(stderr, "slidepuzzled: cannot open %s: %s. Name a folder with --data-dir%s.\n",
            path.bytes, strerror(error ? error : errno),
            settings.must_exist ? "" : ", or give --no-store");
    buffer_free(&path);
    return NULL;
}

struct store *store_open(struct store_settings settings)
{
    char *path = settings.is_in_memory ? memory_copy_text(":memory:") : make_path(settings);
    if (!path)
        return NULL;
    if (!settings.max_mb)
        settings.max_mb = settings.is_in_memory ? MEMORY_MAX_MB : DISK_MAX_MB;

    struct store *store = memory_zeroed(sizeof *store);
    store->path = path;
    store->is_durable = !settings.is_in_memory;
    STAILQ_INIT(&store->waiting);
    STAILQ_INIT(&store->finished);
    STAILQ_INIT(&store->waiting_calls);
    STAILQ_INIT(&store->finished_calls);
    STAILQ_INIT(&store->waiting_chores);
    STAILQ_INIT(&store->finished_chores);
    STAILQ_INIT(&store->upkeep.chores);
    STAILQ_INIT(&store->upkeep.finished);
    store->upkeep.care = (struct file_care){&store->database, store_path(store), settings.max_mb};
    if (!database_open(&store->database, path, PATIENT_LOCK_WAIT_MS) ||
        !schema_prepare(&store->database, settings.max_mb, store->daily_secret)) {
        fprintf(stderr,
                "slidepuzzled: cannot use %s: %s. Mend that, restore a backup, or name another "
                "folder with --data-dir.\n",
                path, store->database.error);
        store_close(store);
        return NULL;
    }
    return store;
}

const char *store_path(const struct store *store)
{
    return store->is_durable ? store->path : NULL;
}

void store_use_daily_secret(struct store *store, const char *secret)
{
    snprintf(store->daily_secret, sizeof store->daily_secret, "%s", secret);
}

bool store_remove_result(struct store *store, const char *id)
{
    bool is_removed = writes_remove(&store->database, id);
    if (is_removed)
        printf("Removed %s.\n", excerpt_of(id).text);
    else
        fprintf(stderr, "slidepuzzled: cannot remove \"%s\": %s.\n", excerpt_of(id).text,
                store->database.error);
    return is_removed;
}

static bool give_rulings(struct store *store, struct hub *hub)
{
    store->upkeep.last_heard = rulings_last(&store->database);
    struct ruling ruling;
    for (int64_t after = 0; rulings_next_in_force(&store->database, &after, &ruling);)
        hub_enforce(hub, &ruling, clock_now());
    return database_end(&store->database);
}

void store_serve(struct store *store, uv_loop_t *loop, struct hub *hub, bool reopens_rooms)
{
    if (uv_mutex_init(&store->mutex) != 0 || uv_cond_init(&store->wakes_thread) != 0)
        abort();
    if (!give_rulings(store, hub))
        log_line(LOG_ERROR, "bans and renames cannot be read: %s", store->database.error);
    if (!parked_restore(&store->database, hub, clock_now()))
        log_line(LOG_WARNING, "boards from the last stop cannot be restored: %s",
                 store->database.error);
    if (reopens_rooms && !rooms_reopen_all(&store->database, hub, clock_now()))
        log_line(LOG_WARNING, "rooms from the last stop cannot be opened: %s",
                 store->database.error);
    store->hub = hub;
    uv_async_init(loop, &store->wakes_loop, on_finished);
    uv_unref((uv_handle_t *)&store->wakes_loop);
    if (uv_thread_create(&store->thread, work, store) != 0)
        abort();
}

static void stop_serving(struct store *store)
{
    uv_mutex_lock(&store->mutex);
    store->is_stopping = true;
    uv_cond_signal(&store->wakes_thread);
    uv_mutex_unlock(&store->mutex);
    uv_thread_join(&store->thread);
    on_finished(&store->wakes_loop);

    if (store->is_durable && !parked_save(&store->database, store->hub, clock_now()))
        log_line(LOG_ERROR, "boards in progress cannot be saved: %s", store->database.error);

    uv_close((uv_handle_t *)&store->wakes_loop, NULL);
    uv_run(store->wakes_loop.loop, UV_RUN_DEFAULT);
    uv_cond_destroy(&store->wakes_thread);
    uv_mutex_destroy(&store->mutex);
}

void store_close(struct store *store)
{
    if (store->hub)
        stop_serving(store);
    database_close(&store->database);
    free(store->path);
    free(store);
}
