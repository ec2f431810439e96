#include "tests/support/memory_store.h"

#undef NDEBUG
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "common/rng.h"
#include "server/store/reads.h"
#include "server/store/rulings.h"
#include "server/store/schema.h"
#include "server/store/sweeps.h"

static void start_task(void *context, struct store_task *task)
{
    STAILQ_INSERT_TAIL(&((struct memory_store *)context)->tasks, task, in_runner);
}

static struct digest digest_of(const char *text)
{
    uint64_t hash = 0;
    for (; *text; text++)
        hash = rng_next(&(struct rng){hash ^ (uint8_t)*text});
    struct digest digest;
    snprintf(digest.text, sizeof digest.text, "%016" PRIx64 "%016" PRIx64, hash, ~hash);
    return digest;
}

struct store_runner memory_store_init(struct memory_store *store, struct database *database)
{
    STAILQ_INIT(&store->tasks);
    store->database = database;
    return (struct store_runner){store, start_task, digest_of, "secret", .is_durable = true};
}

struct database *memory_store_database(struct memory_store *store)
{
    char secret[DAILY_SECRET_BYTES];
    struct database *database = store->database;
    bool is_open = database->connection ||
                   (database_open(database, ":memory:", 0) && schema_prepare(database, 64, secret));
    assert(is_open);
    return database;
}

// The real store does this as a chore, in many steps.
static bool erase(struct database *database, const struct ruling *erasure)
{
    database_begin_write(database);
    rulings_save(database, erasure);
    while (sweeps_step(database))
        continue;
    return database_end(database);
}

bool memory_store_finish(struct memory_store *store, struct hub *hub, int64_t now)
{
    struct store_task *task = STAILQ_FIRST(&store->tasks);
    if (!task)
        return false;
    STAILQ_REMOVE_HEAD(&store->tasks, in_runner);
    if (task->kind == STORE_ERASE) {
        task->has_failed = !erase(memory_store_database(store), &task->as.erasure);
    } else if (store_task_is_write(task)) {
        struct task_queue saves = STAILQ_HEAD_INITIALIZER(saves);
        STAILQ_INSERT_TAIL(&saves, task, in_runner);
        task->has_failed = !writes_save(memory_store_database(store), &saves);
    } else {
        while (!reads_answer(memory_store_database(store), task))
            continue;
    }
    assert(!task->has_failed);
    hub_store_done(hub, task, now);
    return true;
}
