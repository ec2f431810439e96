#include "server/game/player/away.h"

#include <stdlib.h>

void away_list_init(struct away_list *list, struct runtime *runtime)
{
    list->runtime = runtime;
    TAILQ_INIT(&list->racers);
    TAILQ_INIT(&list->others);
}

void away_add(struct away_list *list, struct session *session, bool is_racer, alarm_ring *on_expiry,
              void *context)
{
    struct away *away = session->away = memory_zeroed(sizeof *away);
    away->session = session;
    away->queue = is_racer ? &list->racers : &list->others;
    TAILQ_INSERT_TAIL(away->queue, away, in_queue);
    list->count++;
    alarm_set(&list->runtime->alarms, &away->expiry, list->runtime->now + AWAY_MS, on_expiry,
              context);
}

void away_remove(struct away_list *list, struct session *session)
{
    struct away *away = session->away;
    if (!away)
        return;
    TAILQ_REMOVE(away->queue, away, in_queue);
    list->count--;
    alarm_cancel(&list->runtime->alarms, &away->expiry);
    free(away);
    session->away = NULL;
}

void away_expire_if_overdue(struct away_list *list, struct session *session)
{
    struct alarm *expiry = session->away ? &session->away->expiry : NULL;
    if (expiry && !alarm_is_set(expiry))
        alarm_set(&list->runtime->alarms, expiry, list->runtime->now, expiry->ring,
                  expiry->context);
}

struct session *away_first_to_go(const struct away_list *list)
{
    const struct away *first =
        TAILQ_EMPTY(&list->others) ? TAILQ_FIRST(&list->racers) : TAILQ_FIRST(&list->others);
    return first ? first->session : NULL;
}

struct session *away_next(const struct away_list *list, const struct session *session)
{
    const struct away *next =
        session ? TAILQ_NEXT(session->away, in_queue) : TAILQ_FIRST(&list->racers);
    if (!next && (!session || session->away->queue == &list->racers))
        next = TAILQ_FIRST(&list->others);
    return next ? next->session : NULL;
}
