#include "server/game/records.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/ascii.h"
#include "server/game/daily.h"
#include "server/game/race.h"
#include "server/game/room_requests.h"
#include "server/game/session.h"

enum {
    TOP_DEFAULT_ENTRIES = 10,
    MAX_QUERIES = 1024
};

struct query {
    struct store_task task;
    struct session *session; // NULL once cancelled
    struct owed_reply owed;
    query_answer *answer;
};

bool records_check_kept(const struct call *call)
{
    return call->hub->services.store.start ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED, "This server was built without records.");
}

bool records_ask(const struct call *call, struct store_task task, query_answer *answer)
{
    struct hub *hub = call->hub;
    if (!records_check_kept(call))
        return false;
    if (hub->queries >= MAX_QUERIES)
        return REFUSE(call->problem, ERROR_BUSY, "The records are busy. Ask again in a moment.");

    struct query *query = memory_zeroed(sizeof *query);
    *query = (struct query){.task = task, .session = call->session, .answer = answer};
    query->task.result.player = identity_player(hub, &call->session->identity);
    call->session->query = query;
    hub->queries++;
    send_defer(call, &query->owed);
    hub->services.store.start(hub->services.store.context, &query->task);
    return true;
}

void records_cancel(struct session *session)
{
    if (session->query)
        session->query->session = NULL;
    session->query = NULL;
}

static bool refuse_unreadable(const struct call *call)
{
    return REFUSE(call->problem, ERROR_BUSY,
                  "The records cannot be read just now. Try again later.");
}

void records_finish(struct hub *hub, struct store_task *task)
{
    struct query *query = CONTAINER_OF(task, struct query, task);
    if (query->session) {
        struct problem problem;
        struct call call = send_take_up(hub, query->session, &query->owed);
        call.problem = &problem;
        call.session->query = NULL;
        if (!(task->has_failed && task->kind != STORE_NAME ? refuse_unreadable(&call)
                                                           : query->answer(&call, task)))
            send_reply(&call, response_error(&problem, call.id));
    }
    for (size_t i = 0; i < task->found_count; i++)
        result_free(&task->found[i]);
    arena_free(&task->arena);
    free(query);
    hub->queries--;
}

static bool is_todays(const struct hub *hub, const char *daily)
{
    return *daily && strcmp(daily, daily_date(hub, 0).text) >= 0;
}

static bool answer_top(const struct call *call, struct store_task *task)
{
    const struct deal *deal = &task->result.deal;
    const char *daily = task->result.daily;
    struct top_response top = {
        .rows = deal->rows,
        .cols = deal->cols,
        .seed = deal->seed[0] && !is_todays(call->hub, daily) ? deal->seed : NULL,
        .shuffle = deal->shuffle,
        .daily = *daily ? daily : NULL,
        .by = measure_words[task->by],
        .entries = task->entries,
    };
    return send_reply(call, (struct response){.type = RESPONSE_TOP, .as.top = top});
}

// A person who names no size means the one that they are playing.
static struct deal read_deal(const struct call *call, struct deal_fields fields)
{
    const struct attempt *attempt = call->session->attempt;
    struct shape asked = size_fields_shape(fields.size);
    if (call->session->link->text_mode && attempt && !asked.rows && !asked.cols)
        fields.size = (struct size_fields){attempt->deal.rows, attempt->deal.cols};
    return deal_fields_read(&fields);
}

bool records_top(const struct call *call)
{
    const struct top_request *top = &call->as->top;
    bool is_by_moves = top->by && strcmp(top->by, measure_words[MEASURE_MOVES]) == 0;
    struct store_task task = {.kind = STORE_TOP,
                              .result.deal = read_deal(call, top->deal),
                              .by = is_by_moves ? MEASURE_MOVES : MEASURE_TIME,
                              .limit = top->limit ? top->limit : TOP_DEFAULT_ENTRIES};
    if (task.result.deal.shuffle && !top->deal.seed)
        return REFUSE(call->problem, ERROR_BAD_REQUEST,
                      "Easy boards rank only against their own seed. Give \"seed\" too.");
    if (top->days_ago && !top->daily)
        return REFUSE(call->problem, ERROR_BAD_REQUEST, "\"days_ago\" needs \"daily\" too.");
    if (top->daily) {
        if (!records_check_kept(call))
            return false;
        struct date date = daily_date(call->hub, top->days_ago);
        daily_seed(call->hub, date, task.result.deal.seed);
        memcpy(task.result.daily, date.text, sizeof date.text);
    }
    return records_ask(call, task, answer_top);
}

static bool answer_stats(const struct call *call, struct store_task *task)
{
    return send_reply(call, (struct response){.type = RESPONSE_STATS, .as.stats = task->stats});
}

bool records_stats(const struct call *call)
{
    struct deal size = read_deal(call, (struct deal_fields){.size = call->as->stats});
    return records_ask(call, (struct store_task){.kind = STORE_STATS, .result.deal = size},
                       answer_stats);
}

// While its board is still being played for, a solve's seed is secret, even from its owner.
static bool seal_if_live(const struct hub *hub, struct result *result)
{
    // The two clocks are read a moment apart, so they may differ by a tick.
    int64_t solved_at = result->unix_ms - hub->calendar_offset_ms + 1;
    bool is_live = is_todays(hub, result->daily) || live_boards_has(hub, result->start, solved_at);
    if (is_live)
        result->deal.seed[0] = '\0';
    return is_live;
}

// A ghost shows its moves to the whole room, so not even its owner may race a live one.
static bool check_may_see(const struct call *call, struct store_task *task, bool is_private)
{
    if (task->found_count == 0)
        return REFUSE(call->problem, ERROR_NOT_FOUND,
                      "There is no such result. Take one from solved, top or stats.");
    struct result *found = task->found;
    if (!result_is_sound(found, true))
        return REFUSE(call->problem, ERROR_NOT_FOUND, "The moves of that solve were not kept.");

    bool is_own = strcmp(found->player.text, task->result.player.text) == 0;
    const struct attempt *raced = race_is_playing(call->session) ? call->session->attempt : NULL;
    if ((seal_if_live(call->hub, found) && !(is_own && is_private)) ||
        (raced && raced->is_race && board_equal(raced->start, found->start)))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "That solve opens once its race or its day is over. Ask again then.");
    return true;
}

// The response borrows from the result and the arena.
static struct replay_response describe(const struct result *result, struct arena *arena)
{
    size_t count = result->history ? (size_t)result->moves : 0;
    int64_t *gaps = arena_take(arena, count * sizeof *gaps);
    struct path path = {0};
    for (size_t i = 0; i < count; i++) {
        path_add(&path, result->history[i].direction);
        gaps[i] = result->history[i].ms - (i > 0 ? result->history[i - 1].ms : 0);
    }
    struct buffer notation = {0};
    path_format(&path, &notation);
    const char *kept_notation = arena_copy_text(arena, buffer_text(&notation), notation.length);
    buffer_free(&notation);
    path_free(&path);

    return (struct replay_response){
        .result = result->id.text,
        .player = result->name,
        .rows = result->deal.rows,
        .cols = result->deal.cols,
        .tiles = tiles_of(result->start),
        .seed = result->deal.seed[0] ? result->deal.seed : NULL,
        .shuffle = result->deal.shuffle,
        .daily = result->daily[0] ? result->daily : NULL,
        .path = kept_notation,
        .gaps_ms = {gaps, count},
        .moves = result->moves,
        .elapsed_ms = result->elapsed_ms,
        .total_ms = result->total_ms,
        .unix_ms = result->unix_ms,
        .ranked = !result->reason[0],
        .reason = result->reason[0] ? result->reason : NULL,
    };
}

static bool answer_replay(const struct call *call, struct store_task *task)
{
    return check_may_see(call, task, true) &&
           send_reply(call, (struct response){.type = RESPONSE_REPLAY,
                                              .as.replay = describe(task->found, &task->arena)});
}

static bool answer_ghost(const struct call *call, struct store_task *task)
{
    return check_may_see(call, task, false) && room_request_ghost(call, task->found);
}

static bool answer_export(const struct call *call, struct store_task *task)
{
    if (task->is_unknown)
        return REFUSE(call->problem, ERROR_NOT_FOUND,
                      "\"after\" names no result. Give the next of the reply before.");
    struct export_response export = {
        .count = (int64_t)task->found_count,
        .next = task->has_more ? task->found[task->found_count - 1].id.text : NULL,
    };
    send_reply(call, (struct response){.type = RESPONSE_EXPORT, .as.export = export});

    // They were asked for, so they count as part of the reply and not against the cap on events.
    struct call unnumbered = {.hub = call->hub, .session = call->session};
    for (size_t i = 0; i < task->found_count; i++) {
        seal_if_live(call->hub, &task->found[i]);
        send_reply(&unnumbered,
                   (struct response){.type = RESPONSE_RECORD,
                                     .as.replay = describe(&task->found[i], &task->arena)});
    }
    return true;
}

static bool ask_by_id(const struct call *call, enum store_task_kind kind, const char *id,
                      query_answer *answer)
{
    if (!records_check_kept(call))
        return false;
    struct store_task task = {.kind = kind};
    char *text = task.result.id.text;
    if (id && (size_t)snprintf(text, sizeof task.result.id, "%s", id) != sizeof task.result.id - 1)
        return REFUSE(call->problem, ERROR_NOT_FOUND,
                      "\"%s\" is not a result. Take one from solved, top or stats.",
                      excerpt_of(id).text);
    ascii_fold(text);
    return records_ask(call, task, answer);
}

bool records_replay(const struct call *call)
{
    return ask_by_id(call, STORE_FIND, call->as->result.result, answer_replay);
}

bool records_ghost(const struct call *call)
{
    return ask_by_id(call, STORE_FIND, call->as->result.result, answer_ghost);
}

bool records_export(const struct call *call)
{
    return ask_by_id(call, STORE_EXPORT, call->as->export.after, answer_export);
}
