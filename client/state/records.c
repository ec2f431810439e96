#include "client/state/records.h"

#include <stdio.h>

// Each is also the id of its request, so that a late reply cannot fill another tab.
const char *const records_tab_names[TAB_COUNT] = {"By time", "By moves", "This seed", "Daily",
                                                  "Yours"};

static void ask_for_stats(const struct records *records, struct reconnect *reconnect)
{
    struct size_fields size = {records->deal.rows, records->deal.cols};
    reconnect_send(reconnect, &(struct request){
                                  REQUEST_STATS, {records_tab_names[TAB_OWN]}, .as.stats = size});
}

static void ask_for_top(const struct records *records, struct reconnect *reconnect)
{
    const struct deal *deal = &records->deal;
    struct top_request top = {
        .deal.size = {deal->rows, deal->cols},
        .daily = records->tab == TAB_DAILY,
        .by = measure_words[records->tab == TAB_MOVES ? MEASURE_MOVES : MEASURE_TIME],
        .limit = TOP_MAX_ENTRIES};
    if (records->tab == TAB_SEED) {
        top.deal.seed = deal->seed;
        top.deal.shuffle = (struct maybe_int){deal->shuffle > 0, deal->shuffle};
    }
    reconnect_send(reconnect, &(struct request){
                                  REQUEST_TOP, {records_tab_names[records->tab]}, .as.top = top});
}

void records_refresh(struct records *records, struct reconnect *reconnect)
{
    if (!records->is_open)
        return;
    records->count = records->chosen = 0;
    records->is_loading = records->tab != TAB_SEED || *records->deal.seed;
    if (!records->has_stats || records->tab == TAB_OWN)
        ask_for_stats(records, reconnect);
    if (records->is_loading && records->tab != TAB_OWN)
        ask_for_top(records, reconnect);
}

void records_open(struct records *records, struct reconnect *reconnect, const struct deal *deal,
                  enum records_tab tab)
{
    records->is_open = true;
    records->has_stats = false;
    records->deal = *deal;
    records->tab = tab;
    records_refresh(records, reconnect);
}

static void add_row(struct records *records, const char *label, const char *result,
                    struct records_row row)
{
    snprintf(row.label, sizeof row.label, "%s", label);
    snprintf(row.result, sizeof row.result, "%s", result ? result : "");
    if (records->count < (int)COUNT_OF(records->rows))
        records->rows[records->count++] = row;
}

static void list_top(struct records *records, const struct top_response *top)
{
    const struct top_entry *entries = top->entries.items;
    for (size_t i = 0; i < top->entries.count; i++)
        add_row(records, entries[i].player, entries[i].result,
                (struct records_row){.time = render_time(entries[i].total_ms),
                                     .moves = render_count(entries[i].moves, "move"),
                                     .is_ours = entries[i].you});
}

static void list_own(struct records *records, const struct stats_response *stats)
{
    if (stats->best_result)
        add_row(records, "Your fastest", stats->best_result,
                (struct records_row){.time = render_time(stats->best_ms.value)});
    if (stats->fewest_result)
        add_row(records, "Your shortest", stats->fewest_result,
                (struct records_row){.moves = render_count(stats->fewest_moves, "move")});
    const struct recent_attempt *recent = stats->recent.items;
    for (size_t i = stats->recent.count; i-- > 0;) {
        struct records_row row = {.time = {"DNF"}, .moves = render_count(recent[i].moves, "move")};
        if (recent[i].total_ms.given)
            row.time = render_time(recent[i].total_ms.value);
        add_row(records, i + 1 == stats->recent.count ? "Latest first" : "", recent[i].result, row);
    }
}

bool records_receive(struct records *records, const struct response *response)
{
    if (!response->id.text)
        return false;
    if (response->type == RESPONSE_STATS) {
        records->has_stats = true;
        records->stats = response->as.stats;
        records->stats.best_result = records->stats.fewest_result = NULL;
        records->stats.recent.items = NULL;
    }
    if (!records->is_loading || !response_has_id(response, records_tab_names[records->tab]))
        return true;
    records->is_loading = false;
    if (response->type == RESPONSE_STATS)
        list_own(records, &response->as.stats);
    else
        list_top(records, &response->as.top);
    return true;
}

const char *records_choice(const struct records *records)
{
    const char *result = records->rows[records->chosen].result;
    return records->count > 0 && *result ? result : NULL;
}
