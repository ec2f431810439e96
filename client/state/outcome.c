#include "client/state/outcome.h"

#include <stdio.h>

#include "common/render.h"

static const char *const reasons[UNRANKED_COUNT] = {
    [RANKED] = "Not ranked.",
    [UNRANKED_LAYOUT] = "Not ranked: the server has no record of dealing this board.",
    [UNRANKED_SHUFFLE] = "An easy board ranks only against its seed: p shows that leaderboard.",
    [UNRANKED_CHOSEN_SEED] = "A chosen seed ranks only against itself: p shows its leaderboard.",
    [UNRANKED_DAILY] = "The daily puzzle ranks on its own: p shows its leaderboard.",
    [UNRANKED_REPEAT] = "Not ranked: only your first try at a board counts.",
    [UNRANKED_BOT] = "Not ranked: a bot or a ghost was in the race.",
    [UNRANKED_RESTORED] = "Not ranked: the server restarted during it.",
    [UNRANKED_ASSISTED] = "Not ranked: you had a hint or a solution.",
    [UNRANKED_UNDO] = "Not ranked: you took a move back.",
    [UNRANKED_TOO_LONG] = "Not ranked: it had too many moves to keep.",
    [UNRANKED_ONE_REQUEST] = "Ranked by moves alone: they all came at once.",
};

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
    if (!*outcome->result)
        return;
    if (outcome->is_fastest || outcome->is_shortest)
        buffer_printf(text, "A new best by %s%s%s! ", outcome->is_fastest ? "time" : "",
                      outcome->is_fastest && outcome->is_shortest ? " and " : "",
                      outcome->is_shortest ? "moves" : "");
    if (outcome->is_ranked)
        buffer_printf(text, "Ranked at %s from the deal.", render_time(outcome->total_ms).text);
    else
        buffer_add_text(text, reasons[outcome->reason]);
}
