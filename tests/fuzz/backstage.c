#include "tests/fuzz/backstage.h"

#include "tests/fuzz/fuzz.h"

static void start_job(void *context, struct job *job)
{
    struct backstage *backstage = context;
    assert(backstage->job_count < JOBS_AT_ONCE);
    backstage->jobs[backstage->job_count++] = job;
}

struct hub_services backstage_open(struct backstage *backstage)
{
    *backstage = (struct backstage){0};
    return (struct hub_services){.solver = {backstage, start_job},
                                 .offers_solver = true,
                                 .max_lag_ms = 500,
                                 .store =
                                     memory_store_init(&backstage->store, &backstage->database)};
}

void backstage_close(struct backstage *backstage)
{
    assert(backstage->job_count == 0 && STAILQ_EMPTY(&backstage->store.tasks));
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
    job_run(job, SOLVER_PLAIN, NULL, (struct solver_watch){never, NULL});
    hub_job_done(hub, job, now);
    return true;
}
