#include "server/game/records/first_try.h"

#include "server/game/base/send.h"
#include "server/game/play/attempt_snapshot.h"
#include "server/game/records/give_up.h"

// An attempt that has a result is the store's to speak of.
static bool is_open_try(const struct attempt *attempt, const struct deal *deal)
{
    return attempt && !attempt_ranking_facts(attempt)->has_result &&
           deal_equal(&attempt_puzzle(attempt)->deal, deal);
}

static void note_sight(struct next_try *next, int64_t ms_ago)
{
    next->seen_ms_ago.given = true;
    if (ms_ago > next->seen_ms_ago.value)
        next->seen_ms_ago.value = ms_ago;
}

static void note_attempt(struct next_try *next, const struct attempt *attempt,
                         const struct deal *deal, int64_t now)
{
    if (!is_open_try(attempt, deal))
        return;
    next->is_repeat |= attempt_is_begun(attempt);
    note_sight(next, now - attempt_dealt_at(attempt));
}

static bool may_be_taken_over(const struct attempt *attempt, const struct deal *deal)
{
    return is_open_try(attempt, deal) && !attempt_is_over(attempt) && !attempt_is_race(attempt) &&
           ranking_lost_by(attempt_ranking_facts(attempt)) == RANKED;
}

struct next_try first_try_judge(const struct runtime *runtime, const struct session *session,
                                const struct deal *deal, bool goes_on, struct first_try stored)
{
    struct next_try next = {.is_repeat = stored.is_spent};
    if (stored.seen_unix_ms)
        note_sight(&next, runtime_unix_ms(runtime) - stored.seen_unix_ms);
    note_attempt(&next, session->attempt, deal, runtime->now);
    note_attempt(&next, give_up_held_attempt(session), deal, runtime->now);

    struct session_walk walk = session_walk_begin(session->player);
    for (struct session *other = NULL; (other = session_walk_next(&walk));) {
        if (other == session)
            continue;
        note_attempt(&next, give_up_held_attempt(other), deal, runtime->now);
        if (goes_on && !next.taken_from && may_be_taken_over(other->attempt, deal)) {
            next.taken_from = other;
            note_sight(&next, runtime->now - attempt_dealt_at(other->attempt));
        } else {
            note_attempt(&next, other->attempt, deal, runtime->now);
        }
    }
    return next.is_repeat ? (struct next_try){.is_repeat = true} : next;
}

// The board that is left behind stops, so that nothing done there can help the try or spend it.
static struct attempt *take_over(struct sessions *sessions, struct session *from)
{
    int64_t now = sessions->runtime->now;
    struct attempt *attempt = attempt_clone(from->attempt, now);
    attempt_bar_from_ranking(from->attempt, UNRANKED_MOVED);
    attempt_mark_has_result(from->attempt);
    attempt_stop(from->attempt, now);
    send_event(sessions->runtime, from->link, session_state_message(from, now));
    return attempt;
}

struct attempt *first_try_create_attempt(struct sessions *sessions, const struct puzzle *named,
                                         struct next_try next)
{
    if (next.taken_from) {
        struct attempt *attempt = take_over(sessions, next.taken_from);
        if (named->challenge.text[0])
            attempt_enter_challenge(attempt, named->challenge);
        return attempt;
    }
    struct puzzle puzzle = puzzle_of_contest(named, sessions->runtime);
    struct attempt *attempt =
        attempt_create(puzzle, &sessions->history_pool, sessions->runtime->now);
    attempt_backdate(attempt, next.seen_ms_ago.value);
    if (next.is_repeat) {
        attempt_mark_repeat(attempt);
        attempt_make_practice(attempt);
    }
    return attempt;
}
