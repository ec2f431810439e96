#include "server/game/par.h"

#include <stdlib.h>

#include "server/game/session.h"
#include "server/game/world.h"

void par_cache_free(struct par_cache *cache)
{
    for (size_t i = 0; i < PARS_KEPT; i++)
        free(cache->pars[i].start);
}

static struct par *find(struct par_cache *cache, const struct board *start)
{
    for (size_t i = 0; i < PARS_KEPT; i++)
        if (cache->pars[i].start && board_equal(cache->pars[i].start, start))
            return &cache->pars[i];
    return NULL;
}

static struct par *remember(struct par_cache *cache, const struct job *job)
{
    struct par *par = &cache->pars[cache->next];
    cache->next = (cache->next + 1) % PARS_KEPT;
    free(par->start);
    *par = (struct par){board_clone(job->board), (int64_t)job->solution.path.length,
                        job->solution.is_optimal};
    return par;
}

static void tell(struct hub *hub, const struct session *session, struct par *par)
{
    int64_t played = session->attempt->moves;
    if (played < par->moves)
        par->moves = played;
    send_event(
        hub, session,
        (struct response){.type = RESPONSE_PAR, .as.par = {par->moves, par->is_optimal, played}});
}

static void on_solved(struct hub *hub, struct session *session, const struct errand *errand)
{
    struct par *par = remember(&hub->pars, &errand->job);
    tell(hub, session, par);

    // Those queued for the same board need no search of their own.
    struct errand *next = TAILQ_FIRST(&hub->errands.queues[ERRAND_PAR]);
    for (struct errand *other = next; other; other = next) {
        next = TAILQ_NEXT(other, in_queue);
        if (board_equal(other->job.board, par->start)) {
            tell(hub, other->session, par);
            errand_cancel(hub, other->session);
        }
    }
}

void par_offer(struct hub *hub, struct session *session)
{
    if (!hub->services.offers_solver || session->bot)
        return;
    const struct board *start = session->attempt->start;
    struct par *known = find(&hub->pars, start);
    if (known)
        tell(hub, session, known);
    else
        errand_begin(hub, session, ERRAND_PAR, start, SOLVER_BEST, on_solved);
}
