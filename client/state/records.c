#include "client/state/records.h"

#include "protocol/text/text.h"

// Each is also the id of its request, so that a late reply cannot fill another tab.
const char *const records_tab_names[TAB_COUNT] = {"By time", "By moves", "This seed", "Daily",
                                                  "Yours"};

static const char sizes_id[] = "sizes";

// Seeds and daily puzzles are contests, and go by the server's default clock.
static struct request request_for(const struct records *records, enum records_tab tab)
{
    struct request_id id = {records_tab_names[tab]};
    struct deal_fields format = deal_fields_of(
        &(struct deal){records->deal.rows, records->deal.cols,
                       .series = tab == TAB_DAILY ? SERIES_NONE : records->deal.series});
    const char *first_move = clock_words[CLOCK_FIRST_MOVE];
    if (tab == TAB_OWN)
        return (struct request){REQUEST_STATS, id, .as.stats = {format, first_move}};

    struct top_request top = {.deal = format,
                              .daily = tab == TAB_DAILY,
                              .by = measure_words[tab == TAB_MOVES ? MEASURE_MOVES : MEASURE_TIME],
                              .limit = TOP_MAX_ENTRIES,
                              .people = {true, !records->has_programs}};
    if (tab == TAB_SEED && *records->challenge)
        top = (struct top_request){.challenge = records->challenge, .limit = top.limit};
    else if (tab == TAB_SEED)
        top.deal = deal_fields_of(&records->deal);
    else if (tab == TAB_DAILY)
        top.date = *records->daily ? records->daily : NULL;
    else
        top.clock = first_move;
    return (struct request){REQUEST_TOP, id, .as.top = top};
}

void records_show(struct records *records, struct reconnect *reconnect, enum records_tab tab)
{
    records->is_open = true;
    records->tab = tab;
    panel_clear(&records->panel);
    struct request request = request_for(records, tab);
    if (tab == TAB_SEED && !*records->deal.seed && !*records->challenge)
        buffer_add_text(&records->panel.report.text, "This board has no seed to show.\n");
    else
        reconnect_send(reconnect, &request);
}

void records_ask_next_size(const struct records *records, struct reconnect *reconnect)
{
    struct request request = request_for(records, TAB_OWN);
    request.id.text = sizes_id;
    reconnect_send(reconnect, &request);
}

// False if the player has solved no other size.
static bool show_next_size(struct records *records, struct list list, struct reconnect *reconnect)
{
    const struct played_size *sizes = list.items;
    size_t at = 0;
    while (at < list.count &&
           (sizes[at].rows != records->deal.rows || sizes[at].cols != records->deal.cols ||
            series_fields_read(sizes[at].series) != records->deal.series))
        at++;
    size_t next = at + 1 < list.count ? at + 1 : 0;
    if (next == at)
        return false;
    records->deal = (struct deal){(int)sizes[next].rows, (int)sizes[next].cols,
                                  .series = series_fields_read(sizes[next].series)};
    records->challenge[0] = '\0';
    records_show(records, reconnect, records->tab == TAB_SEED ? TAB_TIME : records->tab);
    return true;
}

bool records_receive(struct records *records, const struct response *response,
                     struct reconnect *reconnect, struct problem *notice)
{
    if (response_has_id(response, sizes_id)) {
        if (records->is_open && !show_next_size(records, response->as.stats.sizes, reconnect))
            problem_set(notice, ERROR_NOT_FOUND, "You have solved no other size.");
        return true;
    }
    for (enum records_tab tab = 0; tab < TAB_COUNT; tab++) {
        if (!response_has_id(response, records_tab_names[tab]))
            continue;
        if (tab == records->tab) { // The last reply is the one for what is chosen now.
            panel_clear(&records->panel);
            text_encode_report(response, &records->panel.report);
        }
        return true;
    }
    return false;
}
