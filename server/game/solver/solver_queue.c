#include "server/game/solver/solver_queue.h"

#include <limits.h>
#include <stdlib.h>

static const int waiting_limits[SEARCH_KIND_COUNT] = {
    [SEARCH_HINT] = 64,
    [SEARCH_BOT] = INT_MAX, // The limit on bots bounds these.
    [SEARCH_SOLVE] = 16,
    [SEARCH_PAR] = 128,
};

void solver_queue_init(struct solver_queue *queue, struct runtime *runtime,
                       struct job_runner runner)
{
    queue->runtime = runtime;
    queue->runner = runner;
    for (int kind = 0; kind < SEARCH_KIND_COUNT; kind++)
        TAILQ_INIT(&queue->waiting[kind]);
}

// Long searches always leave a thread for a quick one. Par and bots come in crowds, so each takes
// one thread at most.
static bool has_thread_for(const struct solver_queue *queue, enum search_kind kind)
{
    const int *running = queue->running_count;
    int long_ones = running[SEARCH_SOLVE] + running[SEARCH_PAR];
    return long_ones + running[SEARCH_HINT] + running[SEARCH_BOT] < JOBS_AT_ONCE &&
           (kind < SEARCH_SOLVE || long_ones < JOBS_AT_ONCE - 1) &&
           ((kind != SEARCH_PAR && kind != SEARCH_BOT) || running[kind] == 0);
}

static void stop_waiting(struct solver_queue *queue, struct search *search)
{
    TAILQ_REMOVE(&queue->waiting[search->kind], search, in_queue);
    queue->waiting_count[search->kind]--;
}

static void start_what_fits(struct solver_queue *queue);

static void on_par_rested(struct alarm *alarm, void *queue)
{
    (void)alarm;
    start_what_fits(queue);
}

// Scripts deal again before their par can come, so most would be started only to be cancelled.
static bool may_start_par(struct solver_queue *queue)
{
    static const struct rate_limit limit = {.burst = 20, .interval_ms = 10};
    struct runtime *runtime = queue->runtime;
    if (rate_take(&queue->par_rate, limit, runtime->now))
        return true;
    alarm_set(&runtime->alarms, &queue->par_alarm, runtime->now + limit.interval_ms, on_par_rested,
              queue);
    return false;
}

static void start_what_fits(struct solver_queue *queue)
{
    for (enum search_kind kind = 0; kind < SEARCH_KIND_COUNT; kind++) {
        while (queue->waiting_count[kind] > 0 && has_thread_for(queue, kind) &&
               (kind != SEARCH_PAR || may_start_par(queue))) {
            struct search *search = TAILQ_FIRST(&queue->waiting[kind]);
            stop_waiting(queue, search);
            search->is_running = true;
            queue->running_count[kind]++;
            queue->runner.start(queue->runner.context, &search->job);
        }
    }
}

bool solver_queue_add(struct solver_queue *queue, struct session *session, enum search_kind kind,
                      const struct board *board, enum solver_effort effort)
{
    if (queue->waiting_count[kind] >= waiting_limits[kind])
        return false;
    solver_queue_cancel(queue, session);

    struct search *search = session->search = memory_zeroed(sizeof *search);
    search->job.board = board_clone(board);
    search->job.effort = effort;
    search->kind = kind;
    search->session = session;
    TAILQ_INSERT_TAIL(&queue->waiting[kind], search, in_queue);
    queue->waiting_count[kind]++;
    start_what_fits(queue);
    return true;
}

static void destroy(struct search *search)
{
    free(search->job.board);
    path_free(&search->job.solution.path);
    free(search);
}

void solver_queue_cancel(struct solver_queue *queue, struct session *session)
{
    struct search *search = session->search;
    if (!search)
        return;
    session->search = NULL;
    search->session = NULL;
    search->job.is_cancelled = true;
    if (!search->is_running) {
        stop_waiting(queue, search);
        destroy(search);
    }
}

struct search *solver_queue_finish(struct solver_queue *queue, struct job *job)
{
    struct search *search = CONTAINER_OF(job, struct search, job);
    queue->running_count[search->kind]--;
    if (search->session)
        search->session->search = NULL;
    return search;
}

void solver_queue_release(struct solver_queue *queue, struct search *search)
{
    destroy(search);
    start_what_fits(queue);
}

int solver_queue_length(const struct solver_queue *queue)
{
    int length = 0;
    for (int kind = 0; kind < SEARCH_KIND_COUNT; kind++)
        length += queue->waiting_count[kind];
    return length;
}
