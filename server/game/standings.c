#include "server/game/standings.h"

#include <stdlib.h>

#include "server/game/session.h"
#include "server/game/world.h"

static struct ranked describe(const struct race *race, int entered)
{
    const struct entrant *entrant = &race->entrants[entered];
    const struct session *session = entrant->session;
    const struct attempt *live = session && !entrant->board ? session->attempt : NULL;
    const struct board *board = live ? live->board : entrant->board;
    return (struct ranked){
        .standing = {.player = session ? session->name : entrant->name,
                     .place = entrant->place,
                     .moves = live ? live->moves : entrant->moves,
                     .elapsed_ms = entrant->elapsed_ms,
                     .wins = session ? session->seat.wins : entrant->wins,
                     .percent = board_percent_done(board, race->start),
                     .status = racer_status_words[entrant->status],
                     .bot = entrant->is_bot},
        .board = board,
        .status = entrant->status,
        .distance = board_distance(board),
        .entered = entered,
    };
}

static int compare_numbers(int64_t one, int64_t other)
{
    return (one > other) - (one < other);
}

static int compare_ranked(const void *first, const void *second)
{
    const struct ranked *one = first;
    const struct ranked *other = second;
    // Finishers are at distance 0, where their places decide.
    int order = compare_numbers(one->status == RACER_FORFEIT, other->status == RACER_FORFEIT);
    order = order ? order : compare_numbers(one->distance, other->distance);
    order = order ? order : compare_numbers(one->standing.place, other->standing.place);
    order = order ? order : compare_numbers(one->standing.moves, other->standing.moves);
    return order ? order : compare_numbers(one->entered, other->entered);
}

void standings_rank(const struct race *race, struct ranked *ranking)
{
    for (int i = 0; i < race->count; i++)
        ranking[i] = describe(race, i);
    qsort(ranking, (size_t)race->count, sizeof *ranking, compare_ranked);
}

void standings_send_results(struct hub *hub, const struct race *race)
{
    struct ranked ranking[ROOM_MAX_RACERS];
    struct standing standings[ROOM_MAX_RACERS];
    standings_rank(race, ranking);
    for (int i = 0; i < race->count; i++)
        standings[i] = ranking[i].standing;

    struct response results = {
        .type = RESPONSE_RESULTS,
        .as.results = {.rows = race->deal.rows,
                       .cols = race->deal.cols,
                       .seed = race->deal.seed[0] ? race->deal.seed : NULL,
                       .shuffle = race->deal.shuffle,
                       .chosen_seed = race->has_chosen_seed,
                       .standings = {standings, (size_t)race->count}},
    };
    audience_send(hub, &results, DELIVERY_EVENT);
}
