#include "server/game/room/standings.h"

#include <stdlib.h>

static struct position position_of(const struct race *race, const struct entrant *entrant)
{
    const struct session *session = entrant->session;
    const struct racer_outcome *stopped = entrant->outcome;
    struct position position = {.entrant = entrant};
    if (stopped) {
        position.handle = session ? session->handle.text : stopped->handle;
        position.name = session ? session_name(session) : stopped->name;
        position.stage = entrant->last_headway.stage;
        position.moves = stopped->moves;
        int64_t in_line = race->score == MEASURE_MOVES ? stopped->moves : entrant->arrival;
        position.place = entrant->finish ? ROOM_MAX_RACERS + in_line : stopped->place;
        position.has_forfeited = stopped->status == RACER_FORFEIT;
    } else {
        position.handle = session->handle.text;
        position.name = session_name(session);
        position.stage = attempt_stage(session->attempt);
        position.moves = attempt_move_count(session->attempt);
    }
    position.distance =
        board_distance(stopped ? entrant->last_board : attempt_board(session->attempt));
    return position;
}

static int compare_numbers(int64_t one, int64_t other)
{
    return (one > other) - (one < other);
}

static int compare_positions(const void *first, const void *second)
{
    const struct position *one = first;
    const struct position *other = second;
    int order = compare_numbers(one->has_forfeited, other->has_forfeited);
    order = order ? order : compare_numbers(other->stage, one->stage);
    // Finishers are all at distance 0, where their places decide. Those who wait for one come last.
    order = order ? order : compare_numbers(one->distance, other->distance);
    order = order ? order : compare_numbers(one->place, other->place);
    order = order ? order : compare_numbers(one->moves, other->moves);
    // The order of entry breaks ties, so that the standings never flicker.
    return order ? order : compare_numbers(one->entrant - other->entrant, 0);
}

void standings_rank(const struct race *race, struct position *positions)
{
    for (int i = 0; i < race->count; i++)
        positions[i] = position_of(race, &race->entrants[i]);
    qsort(positions, (size_t)race->count, sizeof *positions, compare_positions);
}

struct race_outcome *standings_outcome(const struct race *race)
{
    struct position positions[ROOM_MAX_RACERS];
    standings_rank(race, positions);

    struct race_outcome *outcome = race_outcome_create(race->count);
    outcome->deal = race->puzzle.deal;
    outcome->score = race->score;
    outcome->is_seed_chosen = race->puzzle.is_seed_chosen;
    for (int i = 0; i < race->count; i++)
        outcome->racers[i] = *positions[i].entrant->outcome;
    return outcome;
}
