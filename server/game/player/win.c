#include "server/game/player/win.h"

#include "server/game/play/attempt_messages.h"

struct response win_recap_message(const struct win *win, const struct attempt *attempt)
{
    struct solved_response solved = attempt_solved_message(attempt);
    struct recap_response recap = {
        .moves = solved.moves,
        .elapsed_ms = solved.elapsed_ms,
        .total_ms = solved.total_ms,
        .place = win->place,
        .assisted = solved.assisted,
        .result = win->result[0] ? win->result : NULL,
        .ranked = win->unranked == RANKED,
        .reason = unranked_terms[win->unranked].word,
        .saved = win->is_saved,
        .fastest = win->is_fastest,
        .shortest = win->is_shortest,
        .par = win->par,
        .optimal = win->is_par_optimal,
        .contest = solved.contest,
        .best_time = win->is_best_time,
        .splits_ms = solved.splits_ms,
    };
    return (struct response){.type = RESPONSE_RECAP, .as.recap = recap};
}
