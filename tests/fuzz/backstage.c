#include "tests/fuzz/backstage.h"

#include <inttypes.h>
#include <stdio.h>

#include "server/store/reads.h"
#include "server/store/schema.h"
#include "tests/fuzz/fuzz.h"

static void start_job(void *context, struct hub *hub, struct job *job)
{
    (void)hub;
    struct backstage *backstage = context;
    assert(backstage->job_count < JOBS_AT_ONCE);
    backstage->jobs[backstage->job_count++] = job;
}

static void start_task(void *context, struct store_task *task)
{
    STAILQ_INSERT_TAIL(&((struct backstage *)context)->tasks, task, in_runner);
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

struct hub_services backstage_open(struct backstage *backstage)
{
    *backstage = (struct backstage){0};
    STAILQ_INIT(&backstage->tasks);
    return (struct hub_services){.solver = {backstage, start_job},
                                 .offers_solver = true,
                                 .store = {backstage, start_task, digest_of, "secret", true}};
}

void backstage_close(struct backstage *backstage)
{
    assert(backstage->job_count == 0 && STAILQ_EMPTY(&backstage->tasks));
    database_close(&backstage->database);
}

static bool never(void *context)
{
    (void)context;
    return false;
}

struct solution backstage_solve(const struct board *board)
{
    return solver_solve(board, SOLVER_PLAIN, NULL, (struct solver_watch){never, NULL});
}

bool backstage_finish_job(struct backstage *backstage, struct hub *hub, int64_t now)
{
    if (backstage->job_count == 0)
        return false;
    struct job *job = backstage->jobs[0];
    memmove(backstage->jobs, backstage->jobs + 1, --backstage->job_count * sizeof(struct job *));
    job->solution = backstage_solve(job->board);
    hub_job_done(hub, job, now);
    return true;
}

static void open_database(struct database *database)
{
    char secret[DAILY_SECRET_BYTES];
    bool is_open = database_open(database, ":memory:", 0) && schema_prepare(database, 64, secret);
    assert(is_open);
}

bool backstage_finish_task(struct backstage *backstage, struct hub *hub, int64_t now)
{
    struct store_task *task = STAILQ_FIRST(&backstage->tasks);
    if (!task)
        return false;
    STAILQ_REMOVE_HEAD(&backstage->tasks, in_runner);
    if (!backstage->database.connection)
        open_database(&backstage->database);

    if (task->kind == STORE_SAVE) {
        struct task_queue saves = STAILQ_HEAD_INITIALIZER(saves);
        STAILQ_INSERT_TAIL(&saves, task, in_runner);
        task->has_failed = !writes_save(&backstage->database, &saves);
    } else {
        reads_answer(&backstage->database, task);
    }
    assert(!task->has_failed);
    hub_store_done(hub, task, now);
    return true;
}
