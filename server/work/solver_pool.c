#include "server/work/solver_pool.h"

#include <stdlib.h>

#include "common/os/folders.h"
#include "server/os/clock.h"
#include "server/os/priority.h"
#include "server/work/table_cache.h"

enum {
    QUICK_BUDGET_MS = 1000,
    BEST_BUDGET_MS = 5000,
    TABLES_WAIT_MS = 20 * 1000,
    TABLES_POLL_MS = 10,
};

_Static_assert(JOBS_AT_ONCE + 1 <= 4, "the jobs and the tables must fit libuv's four threads");

struct solver_pool {
    uv_loop_t *loop;
    struct hub *hub;
    atomic_bool is_stopping;
    // The tables are fetched when a 4 by 4 first needs them, so a start costs nothing.
    char *cache_folder;
    uv_work_t tables_work;
    bool has_asked_for_tables;
    _Atomic(uint8_t *) tables;
};

struct run {
    uv_work_t work;
    struct solver_pool *pool;
    struct job *job;
    int64_t ends_at;
};

static bool is_stopping(void *pool)
{
    return ((struct solver_pool *)pool)->is_stopping;
}

static void fetch_tables(uv_work_t *work)
{
    struct solver_pool *pool = CONTAINER_OF(work, struct solver_pool, tables_work);
    priority_lower(PRIORITY_SOLVER);
    pool->tables = table_cache_get(pool->cache_folder, (struct solver_watch){is_stopping, pool});
}

static bool is_unwanted(void *context)
{
    const struct run *run = context;
    return run->job->is_cancelled || run->pool->is_stopping;
}

static bool should_stop(void *context)
{
    const struct run *run = context;
    return is_unwanted(context) || clock_now() >= run->ends_at;
}

static bool wants_tables(const struct job *job)
{
    return job->effort != SOLVER_PLAIN && job->board->rows == 4 && job->board->cols == 4;
}

static void solve(uv_work_t *work)
{
    struct run *run = CONTAINER_OF(work, struct run, work);
    struct job *job = run->job;
    priority_lower(PRIORITY_SOLVER);

    run->ends_at = clock_now() + TABLES_WAIT_MS;
    while (job->effort == SOLVER_BEST && wants_tables(job) && !run->pool->tables &&
           !should_stop(run))
        uv_sleep(TABLES_POLL_MS);

    run->ends_at = clock_now() + (job->effort == SOLVER_BEST ? BEST_BUDGET_MS : QUICK_BUDGET_MS);
    job_run(job, job->effort, run->pool->tables,
            (struct solver_watch){should_stop, run, is_unwanted});
}

static void on_solved(uv_work_t *work, int status)
{
    (void)status;
    struct run *run = CONTAINER_OF(work, struct run, work);
    hub_job_done(run->pool->hub, run->job, clock_now());
    free(run);
}

static void start(void *context, struct job *job)
{
    struct solver_pool *pool = context;
    if (wants_tables(job) && !pool->has_asked_for_tables) {
        pool->has_asked_for_tables = true;
        uv_queue_work(pool->loop, &pool->tables_work, fetch_tables, NULL);
    }
    struct run *run = memory_zeroed(sizeof *run);
    *run = (struct run){.pool = pool, .job = job};
    uv_queue_work(pool->loop, &run->work, solve, on_solved);
}

struct solver_pool *solver_pool_create(uv_loop_t *loop)
{
    struct solver_pool *pool = memory_zeroed(sizeof *pool);
    pool->loop = loop;
    pool->cache_folder = folder_default("XDG_CACHE_HOME", ".cache");
    return pool;
}

struct job_runner solver_pool_runner(struct solver_pool *pool)
{
    return (struct job_runner){pool, start};
}

void solver_pool_serve(struct solver_pool *pool, struct hub *hub)
{
    pool->hub = hub;
}

void solver_pool_stop(struct solver_pool *pool)
{
    pool->is_stopping = true;
}

void solver_pool_destroy(struct solver_pool *pool)
{
    free(pool->tables);
    free(pool->cache_folder);
    free(pool);
}
