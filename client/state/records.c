#include "client/state/records.h"

#include "protocol/text/text.h"

// Each is also the id of its request, so that a late reply cannot fill another tab.
const char *const records_tab_names[TAB_COUNT] = {"By time", "By moves", "This seed", "Daily",
                                                  "Yours"};

static struct request request_for(const struct deal *deal, enum records_tab tab)
{
    struct request_id id = {records_tab_names[tab]};
    struct size_fields size = {deal->rows, deal->cols};
    if (tab == TAB_OWN)
        return (struct request){REQUEST_STATS, id, .as.stats.size = size};

    struct top_request top = {.deal.size = size,
                              .daily = tab == TAB_DAILY,
                              .by = measure_words[tab == TAB_MOVES ? MEASURE_MOVES : MEASURE_TIME],
                              .limit = TOP_MAX_ENTRIES};
    if (tab == TAB_SEED) {
        top.deal.seed = deal->seed;
        top.deal.shuffle = (struct maybe_int){deal->shuffle > 0, deal->shuffle};
    }
    return (struct request){REQUEST_TOP, id, .as.top = top};
}

void records_show(struct records *records, struct reconnect *reconnect, enum records_tab tab)
{
    records->is_open = true;
    records->tab = tab;
    panel_clear(&records->panel);
    struct request request = request_for(&records->deal, tab);
    if (tab == TAB_SEED && !*records->deal.seed)
        buffer_add_text(&records->panel.report.text, "This board has no seed to show.\n");
    else
        reconnect_send(reconnect, &request);
}

bool records_receive(struct records *records, const struct response *response)
{
    for (enum records_tab tab = 0; tab < TAB_COUNT; tab++) {
        if (!response_has_id(response, records_tab_names[tab]))
            continue;
        if (tab == records->tab && panel_is_empty(&records->panel))
            text_encode_report(response, &records->panel.report);
        return true;
    }
    return false;
}
