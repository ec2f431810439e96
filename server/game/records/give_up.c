#include "server/game/records/give_up.h"

#include <stdlib.h>

enum {
    HOLD_MS = 10000
};

struct held_attempt {
    struct session *session;
    struct attempt *attempt;
    struct alarm alarm;
    struct index_entry by_drawn_seed;
};

static void give_up(struct saves *saves, struct session *session, struct attempt *attempt,
                    int64_t unix_ms)
{
    if (!attempt || attempt_is_complete(attempt) || !saves_are_kept_for(saves, session))
        return;
    if (attempt_is_begun(attempt) && !attempt_ranking_facts(attempt)->has_result &&
        attempt_puzzle(attempt)->deal.seed[0])
        saves_add(saves, session, attempt, result_draw_id_at(saves->runtime, unix_ms));
    else
        saves_add_sight(saves, session, attempt);
}

static void give_up_held_as_of(struct saves *saves, struct session *session, int64_t unix_ms)
{
    struct attempt *attempt = give_up_take_back(saves, session);
    give_up(saves, session, attempt, unix_ms);
    attempt_destroy(attempt);
}

void give_up_as_of(struct saves *saves, struct session *session, int64_t unix_ms)
{
    give_up_held_as_of(saves, session, unix_ms);
    give_up(saves, session, session->attempt, unix_ms);
}

void give_up_attempt(struct saves *saves, struct session *session)
{
    give_up_as_of(saves, session, runtime_unix_ms(saves->runtime));
}

static void on_held_too_long(struct alarm *alarm, void *saves)
{
    give_up_held(saves, CONTAINER_OF(alarm, struct held_attempt, alarm)->session);
}

void give_up_later(struct saves *saves, struct session *session, struct attempt *attempt)
{
    struct held_attempt *held = session->held_attempt = memory_zeroed(sizeof *held);
    *held = (struct held_attempt){session, attempt};
    const char *seed = attempt_puzzle(attempt)->deal.seed;
    if (attempt_has_drawn_seed(attempt) && !index_find(&saves->held_by_drawn_seed, seed))
        index_add(&saves->held_by_drawn_seed, &held->by_drawn_seed, seed);
    alarm_set(&saves->runtime->alarms, &held->alarm, saves->runtime->now + HOLD_MS,
              on_held_too_long, saves);
}

void give_up_held(struct saves *saves, struct session *session)
{
    give_up_held_as_of(saves, session, runtime_unix_ms(saves->runtime));
}

struct attempt *give_up_take_back(struct saves *saves, struct session *session)
{
    struct held_attempt *held = session->held_attempt;
    if (!held)
        return NULL;
    struct attempt *attempt = held->attempt;
    alarm_cancel(&saves->runtime->alarms, &held->alarm);
    index_remove(&saves->held_by_drawn_seed, &held->by_drawn_seed);
    free(held);
    session->held_attempt = NULL;
    return attempt;
}

const struct attempt *give_up_held_attempt(const struct session *session)
{
    return session->held_attempt ? session->held_attempt->attempt : NULL;
}

struct attempt *give_up_held_with_drawn_deal(const struct saves *saves, const struct deal *deal)
{
    struct index_entry *entry = index_find(&saves->held_by_drawn_seed, deal->seed);
    struct attempt *held =
        entry ? CONTAINER_OF(entry, struct held_attempt, by_drawn_seed)->attempt : NULL;
    return held && deal_equal(&attempt_puzzle(held)->deal, deal) ? held : NULL;
}

bool give_up_would_cost_place(const struct session *session)
{
    const struct attempt *attempt = session->attempt;
    return attempt && attempt_is_challenge(attempt) && !attempt_is_over(attempt) &&
           ranking_lost_by(attempt_ranking_facts(attempt)) == RANKED;
}

void give_up_spare_challenge(struct session *session)
{
    if (give_up_would_cost_place(session))
        attempt_mark_has_result(session->attempt);
}
