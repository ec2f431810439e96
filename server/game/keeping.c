#include "server/game/keeping.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/game/secret.h"
#include "server/game/session.h"
#include "server/game/world.h"

enum {
    MAX_UNSAVED_BYTES = 32 * 1024 * 1024,
    SESSION_MAX_UNSAVED = 256,
    ID_TIME_LENGTH = 11,
};

struct save {
    struct store_task task;
    char token[TOKEN_MAX_LENGTH + 1]; // the session may be gone before the disk is done
    size_t bytes;
    TAILQ_ENTRY(save) in_unsaved;
};

// The time comes first, so that ids break ties by age, and land side by side in an index.
bool keeping_name_result(struct hub *hub, const struct session *session, struct result_id *id)
{
    if (!hub->services.store.start || session->bot)
        return false;
    uint64_t ms = (uint64_t)(hub->now + hub->calendar_offset_ms) & UINT64_C(0xfffffffffff);
    snprintf(id->text, sizeof id->text, "%011" PRIx64, ms);
    secret_code(hub, id->text + ID_TIME_LENGTH, sizeof id->text - 1 - ID_TIME_LENGTH);
    return true;
}

static bool ranks_on_its_seed(enum unranked origin)
{
    return origin == RANKED || origin == UNRANKED_SHUFFLE || origin == UNRANKED_CHOSEN_SEED ||
           origin == UNRANKED_DAILY;
}

static enum rank rank_of(const struct attempt *attempt)
{
    if (!board_is_solved(attempt->board) || attempt->is_assisted || attempt->has_undone ||
        attempt->is_unrecorded)
        return RANK_NONE;
    return attempt->requests > 1 ? RANK_BY_BOTH : RANK_BY_MOVES;
}

struct result keeping_describe(struct hub *hub, struct session *session)
{
    const struct attempt *attempt = session->attempt;
    struct result result = {
        .player = identity_player(hub, &session->identity),
        .deal = attempt->deal,
        .start = attempt->start,
        .history = attempt->history,
        .moves = attempt->moves,
        .elapsed_ms = attempt_state(attempt, 0, hub->now).elapsed_ms,
        .total_ms = (attempt_is_over(attempt) ? attempt->ended_at : hub->now) - attempt->dealt_at,
        .unix_ms = hub->now + hub->calendar_offset_ms,
        .is_averaged = attempt->origin == RANKED && !attempt->is_filed,
        .size_rank = attempt->origin == RANKED ? rank_of(attempt) : RANK_NONE,
        .seed_rank = ranks_on_its_seed(attempt->origin) ? rank_of(attempt) : RANK_NONE,
    };
    const char *reason = unranked_terms[attempt_verdict(attempt)].word;
    snprintf(result.reason, sizeof result.reason, "%s", reason ? reason : "");
    snprintf(result.name, sizeof result.name, "%s", session->name);
    memcpy(result.daily, attempt->daily, sizeof result.daily);
    return result;
}

static void tell_unsaved(struct hub *hub, const struct session *session,
                         const struct result *result, bool is_lost)
{
    if (result->start)
        send_event(
            hub, session,
            (struct response){.type = RESPONSE_UNSAVED, .as.unsaved = {result->id.text, is_lost}});
}

// Such a session is slowed, or, while writes fail, loses the rest. The second half of the space is
// one result each, so that one player's long solves cannot crowd out everyone else's.
static bool has_had_its_share(const struct keeping *keeping, const struct session *session)
{
    return session->unsaved >= (keeping->bytes < MAX_UNSAVED_BYTES / 2 ? SESSION_MAX_UNSAVED : 1);
}

static void file(struct hub *hub, struct session *session, const struct result *result)
{
    struct keeping *keeping = &hub->keeping;
    session->attempt->is_filed = true;
    if (keeping->bytes >= MAX_UNSAVED_BYTES ||
        (keeping->is_failing && has_had_its_share(keeping, session))) {
        tell_unsaved(hub, session, result, true);
        return;
    }

    struct save *save = memory_zeroed(sizeof *save);
    save->task = (struct store_task){.kind = STORE_SAVE, .result = result_clone(result)};
    snprintf(save->token, sizeof save->token, "%.*s", TOKEN_MAX_LENGTH, session_token(session));
    save->bytes = sizeof *save +
                  (size_t)(result->deal.rows * result->deal.cols) * sizeof(uint16_t) +
                  (result->history ? (size_t)result->moves * sizeof *result->history : 0);
    keeping->bytes += save->bytes;
    TAILQ_INSERT_TAIL(&keeping->unsaved, save, in_unsaved);
    hub->services.store.start(hub->services.store.context, &save->task);

    session->unsaved++;
    if (keeping->is_failing)
        tell_unsaved(hub, session, result, false);
    else if (has_had_its_share(keeping, session) && session->link)
        session->link->holds |= HOLD_FOR_STORE;
}

void keeping_save(struct hub *hub, struct session *session, struct result_id id)
{
    struct result result = keeping_describe(hub, session);
    result.id = id;
    file(hub, session, &result);
}

void keeping_give_up(struct hub *hub, struct session *session)
{
    const struct attempt *attempt = session->attempt;
    struct result_id id;
    if (!attempt || attempt->is_filed || !(attempt->has_started || attempt->is_assisted) ||
        !attempt->deal.seed[0] || !keeping_name_result(hub, session, &id))
        return;
    struct result result = keeping_describe(hub, session);
    result.id = id;
    result.start = NULL;
    result.history = NULL;
    snprintf(result.reason, sizeof result.reason, "gave_up");
    file(hub, session, &result);
}

// Another machine's player may be waiting for the store before going home.
static void release_hold(struct hub *hub, struct session *session)
{
    struct link *link = session->link;
    if (link && ((link->holds & HOLD_FOR_STORE) || link->is_remote)) {
        link->holds &= ~HOLD_FOR_STORE;
        hub->host.wake(hub->host.context, link);
    }
}

void hub_store_trouble(struct hub *hub, bool is_failing)
{
    bool is_news = is_failing && !hub->keeping.is_failing;
    hub->keeping.is_failing = is_failing;
    if (!is_news)
        return;
    struct save *save = NULL;
    TAILQ_FOREACH (save, &hub->keeping.unsaved, in_unsaved) {
        struct session *session = session_find(hub, save->token);
        if (session) {
            tell_unsaved(hub, session, &save->task.result, false);
            release_hold(hub, session);
        }
    }
}

static void tell_saved(struct hub *hub, const struct session *session,
                       const struct store_task *task)
{
    const struct result *result = &task->result;
    const char *reason = task->is_repeat ? unranked_terms[UNRANKED_REPEAT].word : result->reason;
    if (hub->services.store.is_durable)
        send_event(hub, session,
                   (struct response){.type = RESPONSE_SAVED,
                                     .as.saved = {result->id.text, *reason ? reason : NULL}});

    struct best_response best = {.result = result->id.text,
                                 .rows = result->deal.rows,
                                 .cols = result->deal.cols,
                                 .moves = result->moves,
                                 .total_ms = result->total_ms,
                                 .fastest = task->is_fastest,
                                 .shortest = task->is_shortest};
    if (best.fastest || best.shortest)
        send_event(hub, session, (struct response){.type = RESPONSE_BEST, .as.best = best});
}

void keeping_finish(struct hub *hub, struct store_task *task)
{
    struct save *save = CONTAINER_OF(task, struct save, task);
    struct session *session = session_find(hub, save->token);
    if (session) {
        if (task->result.start && !task->has_failed)
            tell_saved(hub, session, task);
        session->unsaved--;
        release_hold(hub, session);
    }
    TAILQ_REMOVE(&hub->keeping.unsaved, save, in_unsaved);
    hub->keeping.bytes -= save->bytes;
    result_free(&task->result);
    free(save);
}
