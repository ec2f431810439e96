// The requests for figures from the records: `top` and `stats`.
#include "server/game/records/first_try.h"
#include "server/game/requests/checks.h"
#include "server/game/requests/handlers.h"

enum {
    TOP_DEFAULT_ENTRIES = 10
};

// Someone who types no size means the one that they are playing, with its series.
static bool read_deal(const struct call *call, struct deal_fields fields, bool is_daily,
                      struct deal *deal)
{
    const struct attempt *attempt = call->session->attempt;
    struct shape asked = size_fields_shape(fields.size);
    if (call->request->is_typed && attempt && !asked.rows && !asked.cols) {
        struct deal_fields played = deal_fields_of(&attempt_puzzle(attempt)->deal);
        fields.size = played.size;
        if (!is_daily && !fields.marathon.given && !fields.relay.given) {
            fields.marathon = played.marathon;
            fields.relay = played.relay;
        }
    }
    *deal = deal_fields_read(&fields);
    return deal_check_series(deal, call->problem);
}

// Those who are in the room now count too, even if it has not enrolled them.
static void list_members(const struct room *room, struct store_task *task)
{
    const struct room_memory *memory = &room->memory;
    struct top_task *top = &task->as.top;
    size_t most = (size_t)memory->member_count + (size_t)(room->racers + room->watchers);
    top->players = arena_take(&task->arena, most * sizeof *top->players);
    for (int i = 0; i < memory->member_count; i++)
        if (!memory->members[i].is_kicked)
            top->players[top->player_count++] = memory->members[i].player;
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        if (seat->session->player)
            top->players[top->player_count++] = seat->session->player->id;
}

static enum clock_start read_clock(const char *word)
{
    return word && strcmp(word, clock_words[CLOCK_FIRST_MOVE]) == 0 ? CLOCK_FIRST_MOVE : CLOCK_DEAL;
}

static bool choose_daily(const struct call *call, struct top_task *top)
{
    const struct runtime *runtime = &call->hub->runtime;
    const struct top_request *request = &call->request->as.top;
    if (!runtime_check_store(runtime, call->problem))
        return false;
    if (request->date && !daily_has_begun(runtime, request->date))
        return REFUSE(call->problem, ERROR_BAD_REQUEST,
                      "\"date\" must be today or earlier in UTC, and written as YYYY-MM-DD.");
    if (request->date)
        memcpy(top->daily, request->date, sizeof top->daily);
    else
        daily_date(runtime, request->days_ago, top->daily);
    daily_seed(runtime, top->daily, top->deal.seed);
    return true;
}

// A challenge is one race, so it has one clock and lists all who took part.
static bool choose_challenge(const struct call *call, struct top_task *top)
{
    const struct top_request *request = &call->request->as.top;
    if (request->members)
        return REFUSE(call->problem, ERROR_BAD_REQUEST,
                      "\"challenge\" and \"members\" conflict. Give one of them.");
    top->clock = CLOCK_DEAL;
    top->has_only_people = false;
    return check_challenge_code(call, request->challenge, &top->code);
}

bool handle_top(const struct call *call)
{
    const struct top_request *request = &call->request->as.top;
    bool has_only_people =
        request->programs.given ? !request->programs.value : request->people.value;
    bool is_by_moves = request->by && strcmp(request->by, measure_words[MEASURE_MOVES]) == 0;
    struct top_task top = {.by = is_by_moves ? MEASURE_MOVES : MEASURE_TIME,
                           .clock = read_clock(request->clock),
                           .has_only_people = has_only_people,
                           .limit = request->limit ? request->limit : TOP_DEFAULT_ENTRIES};
    if (request->challenge ? !choose_challenge(call, &top)
                           : !read_deal(call, request->deal, request->daily, &top.deal))
        return false;
    if (top.deal.shuffle && !request->deal.seed)
        return REFUSE(call->problem, ERROR_BAD_REQUEST,
                      "Easy boards rank only against their own seed. Give \"seed\" too.");
    if ((request->days_ago || request->date) && !request->daily)
        return REFUSE(call->problem, ERROR_BAD_REQUEST, "\"%s\" needs \"daily\" too.",
                      request->date ? "date" : "days_ago");
    if (request->daily && !choose_daily(call, &top))
        return false;
    if (request->members && !check_in_room(call))
        return false;
    struct store_task task = {.kind = STORE_TOP, .as.top = top};
    if (request->members)
        list_members(room_of(call->session), &task);
    return call_ask_store(call, &task);
}

static void add_challenge(const struct call *call, const struct store_task *task,
                          struct top_response *reply)
{
    const struct top_task *top = &task->as.top;
    struct challenge_response challenge =
        challenge_describe(&top->found, &task->asker, task->asked_unix_ms);
    reply->challenge = challenge.challenge;
    reply->challenger = challenge.challenger;
    reply->yours = challenge.yours;
    reply->daily = challenge.daily;
    reply->closes_ms = challenge.closes_ms;
    reply->answers = (struct maybe_int){true, challenge.answers};
    reply->hidden = challenge.closes_ms && !challenge.tried;
    if (reply->hidden)
        reply->entries = reply->own = (struct list){0};
    else
        reply->unplaced = top->unplaced;
    if (reply->hidden || puzzle_is_seed_made_up(&top->deal) ||
        daily_is_open(&call->hub->runtime, top->found.challenge.daily))
        reply->seed = NULL;
}

bool answer_top(const struct call *call, struct store_task *task)
{
    const struct top_task *top = &task->as.top;
    if (top->code.text[0] && !check_challenge_found(call, &top->found))
        return false;
    bool is_seed_shown = top->deal.seed[0] && !daily_is_open(&call->hub->runtime, top->daily);
    struct top_response reply = {
        .rows = top->deal.rows,
        .cols = top->deal.cols,
        .seed = is_seed_shown ? top->deal.seed : NULL,
        .shuffle = top->deal.shuffle,
        .daily = top->daily[0] ? top->daily : NULL,
        .by = measure_words[top->by],
        .entries = top->entries,
        .members = top->players != NULL,
        .clock = clock_words[top->clock],
        .people = top->has_only_people,
        .own = top->own,
        .series = series_fields_of(top->deal.series),
    };
    if (top->code.text[0])
        add_challenge(call, task, &reply);
    if (top->deal.seed[0]) {
        struct next_try next =
            first_try_judge(&call->hub->runtime, call->session, &top->deal, true, top->first_try);
        reply.tried = next.is_repeat;
        reply.try_ms = next.seen_ms_ago;
    }
    return call_reply(call, (struct response){.type = RESPONSE_TOP, .as.top = reply});
}

bool handle_stats(const struct call *call)
{
    const struct stats_request *request = &call->request->as.stats;
    struct deal deal;
    if (!read_deal(call, request->deal, false, &deal))
        return false;
    struct store_task task = {.kind = STORE_STATS,
                              .as.stats = {.size = {deal.rows, deal.cols},
                                           .series = deal.series,
                                           .clock = read_clock(request->clock)}};
    return call_ask_store(call, &task);
}

bool answer_stats(const struct call *call, struct store_task *task)
{
    return call_reply(call,
                      (struct response){.type = RESPONSE_STATS, .as.stats = task->as.stats.stats});
}
