#include "server/game/room/outcome.h"

void race_outcome_describe(const struct race_outcome *outcome, struct results_message *message)
{
    for (int i = 0; i < outcome->count; i++) {
        const struct racer_outcome *racer = &outcome->racers[i];
        message->standings[i] = (struct standing){.player = racer->handle,
                                                  .place = racer->place,
                                                  .moves = racer->moves,
                                                  .elapsed_ms = racer->elapsed_ms,
                                                  .wins = racer->wins,
                                                  .percent = racer->percent,
                                                  .status = racer_status_words[racer->status],
                                                  .bot = racer->is_bot};
    }
    message->response = (struct response){
        .type = RESPONSE_RESULTS,
        .as.results = {.rows = outcome->deal.rows,
                       .cols = outcome->deal.cols,
                       .seed = outcome->deal.seed[0] ? outcome->deal.seed : NULL,
                       .shuffle = outcome->deal.shuffle,
                       .chosen_seed = outcome->is_seed_chosen,
                       .standings = {message->standings, (size_t)outcome->count}},
    };
}
