#include "server/game/errand.h"

#include <stdlib.h>

#include "server/game/bot.h"
#include "server/game/session.h"
#include "server/game/world.h"

static const int queue_limits[ERRAND_KIND_COUNT] = {
    [ERRAND_HINT] = 64,
    [ERRAND_BOT] = MAX_BOTS,
    [ERRAND_SOLVE] = 16,
    [ERRAND_PAR] = 128,
};

void errands_init(struct errands *errands)
{
    for (int kind = 0; kind < ERRAND_KIND_COUNT; kind++)
        TAILQ_INIT(&errands->queues[kind]);
}

// Long searches always leave a place for a quick one. Par and bots, which come in crowds, take one
// place each at most.
static bool has_place_for(const struct errands *errands, enum errand_kind kind)
{
    const int *running = errands->running;
    int long_ones = running[ERRAND_SOLVE] + running[ERRAND_PAR];
    return long_ones + running[ERRAND_HINT] + running[ERRAND_BOT] < JOBS_AT_ONCE &&
           (kind < ERRAND_SOLVE || long_ones < JOBS_AT_ONCE - 1) &&
           ((kind != ERRAND_PAR && kind != ERRAND_BOT) || running[kind] == 0);
}

static void dequeue(struct errands *errands, struct errand *errand)
{
    TAILQ_REMOVE(&errands->queues[errand->kind], errand, in_queue);
    errands->queued[errand->kind]--;
}

static void start_what_fits(struct hub *hub);

static void on_par_rested(struct alarm *alarm, void *hub)
{
    (void)alarm;
    start_what_fits(hub);
}

// Scripts deal again before their par can come, so most would be started only to be cancelled.
static bool may_start_par(struct hub *hub)
{
    static const struct rate_limit limit = {.burst = 20, .interval_ms = 10};
    if (rate_take(&hub->errands.par_rate, limit, hub->now))
        return true;
    alarm_set(&hub->alarms, &hub->errands.par_alarm, hub->now + limit.interval_ms, on_par_rested,
              hub);
    return false;
}

static void start_what_fits(struct hub *hub)
{
    struct errands *errands = &hub->errands;
    for (enum errand_kind kind = 0; kind < ERRAND_KIND_COUNT; kind++) {
        while (errands->queued[kind] > 0 && has_place_for(errands, kind) &&
               (kind != ERRAND_PAR || may_start_par(hub))) {
            struct errand *errand = TAILQ_FIRST(&errands->queues[kind]);
            dequeue(errands, errand);
            errand->is_running = true;
            errands->running[kind]++;
            hub->services.solver.start(hub->services.solver.context, hub, &errand->job);
        }
    }
}

struct errand *errand_begin(struct hub *hub, struct session *session, enum errand_kind kind,
                            const struct board *board, enum solver_effort effort, errand_done *done)
{
    if (hub->errands.queued[kind] >= queue_limits[kind])
        return NULL;
    errand_cancel(hub, session);

    struct errand *errand = memory_zeroed(sizeof *errand);
    errand->job.board = board_clone(board);
    errand->job.effort = effort;
    errand->kind = kind;
    errand->session = session;
    errand->done = done;
    session->errand = errand;
    TAILQ_INSERT_TAIL(&hub->errands.queues[kind], errand, in_queue);
    hub->errands.queued[kind]++;
    start_what_fits(hub);
    return errand;
}

static void destroy(struct errand *errand)
{
    free(errand->job.board);
    path_free(&errand->job.solution.path);
    free(errand);
}

void errand_cancel(struct hub *hub, struct session *session)
{
    struct errand *errand = session->errand;
    if (!errand)
        return;
    session->errand = NULL;
    errand->session = NULL;
    errand->job.is_cancelled = true;
    if (!errand->is_running) {
        dequeue(&hub->errands, errand);
        destroy(errand);
    }
}

void errand_finish(struct hub *hub, struct job *job)
{
    struct errand *errand = CONTAINER_OF(job, struct errand, job);
    hub->errands.running[errand->kind]--;
    if (errand->session) {
        errand->session->errand = NULL;
        errand->done(hub, errand->session, errand);
    }
    destroy(errand);
    start_what_fits(hub);
}
