#include "client/state/outcome.h"

#include <stdio.h>

#include "common/render.h"

struct outcome outcome_of(const struct solved_response *solved)
{
    struct outcome outcome = {.is_ranked = solved->ranked, .total_ms = solved->total_ms};
    snprintf(outcome.result, sizeof outcome.result, "%s", solved->result ? solved->result : "");
    for (enum unranked reason = RANKED + 1; solved->reason && reason < UNRANKED_COUNT; reason++)
        if (strcmp(solved->reason, unranked_terms[reason].word) == 0)
            outcome.reason = reason;
    return outcome;
}

bool outcome_receive(struct outcome *outcome, const struct response *response)
{
    const union response_body *as = &response->as;
    if (response->type == RESPONSE_BEST && strcmp(as->best.result, outcome->result) == 0) {
        outcome->is_fastest = as->best.fastest;
        outcome->is_shortest = as->best.shortest;
    } else if (response->type == RESPONSE_UNSAVED &&
               strcmp(as->unsaved.result, outcome->result) == 0) {
        outcome->warning = as->unsaved.lost ? "Lost: the server could not keep this solve."
                                            : "Not saved yet. The server keeps trying.";
    } else if (response->type == RESPONSE_SAVED && strcmp(as->saved.result, outcome->result) == 0) {
        outcome->warning = NULL;
    } else {
        return false;
    }
    return true;
}

void outcome_describe(const struct outcome *outcome, struct buffer *text)
{
    enum unranked reason = outcome->reason;
    if (!*outcome->result)
        return;
    if (outcome->is_fastest || outcome->is_shortest)
        buffer_printf(text, "A new best by %s%s%s! ", outcome->is_fastest ? "time" : "",
                      outcome->is_fastest && outcome->is_shortest ? " and " : "",
                      outcome->is_shortest ? "moves" : "");
    if (outcome->is_ranked)
        buffer_printf(text, "Ranked at %s from the deal.", render_time(outcome->total_ms).text);
    else
        buffer_add_text(text, reason == RANKED ? "Not ranked." : unranked_terms[reason].meaning);
    if (reason == UNRANKED_SHUFFLE || reason == UNRANKED_CHOSEN_SEED || reason == UNRANKED_DAILY)
        buffer_add_text(text, " Press p for its leaderboard.");
}
