#include "server/game/room/race.h"

#include <stdio.h>
#include <stdlib.h>

bool race_would_enter(const struct seat *seat)
{
    return session_is_present(seat->session) && !seat->is_watcher;
}

struct race *race_create(struct room *room, bool is_forced)
{
    struct race *race = memory_zeroed(sizeof *race + (size_t)room->racers * sizeof(struct entrant));
    race->room = room;
    race->puzzle = (struct puzzle){
        .mode = &mode_race,
        .deal = *room_next_deal(room),
        .is_seed_chosen = room_has_chosen_board(room),
        .start = room->ghost ? board_clone(room->ghost_result->start) : NULL,
    };
    race->score = room->memory.setup.score;
    race->was_forced = is_forced;

    struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room) {
        if (race_would_enter(seat)) {
            seat->entrant = &race->entrants[race->count++];
            seat->entrant->session = seat->session;
            seat->entrant->is_bot = seat->session->bot != NULL;
        }
    }
    race->playing = race->count;
    return race;
}

void race_destroy(struct race *race)
{
    struct alarms *alarms = &race->room->runtime->alarms;
    alarm_cancel(alarms, &race->alarm);
    alarm_cancel(alarms, &race->progress_alarm);
    alarm_cancel(alarms, &race->places_alarm);
    for (int i = 0; i < race->count; i++) {
        free(race->entrants[i].outcome);
        free(race->entrants[i].last_board);
        free(race->entrants[i].finish);
    }
    puzzle_free(&race->puzzle);
    free(race);
}

// The last entrant moves into the gap.
void race_withdraw(struct race *race, struct seat *seat)
{
    *seat->entrant = race->entrants[--race->count];
    seat->entrant->session->seat->entrant = seat->entrant;
    seat->entrant = NULL;
    seat->is_ready = false;
    race->playing--;
}

void race_stop_entrant(struct race *race, struct entrant *entrant, enum racer_status status,
                       int64_t now)
{
    const struct attempt *attempt = entrant->session->attempt;
    struct racer_outcome *outcome = entrant->outcome = memory_zeroed(sizeof *outcome);
    entrant->last_headway = attempt_headway(attempt);
    entrant->last_headway.board = entrant->last_board = board_clone(attempt_board(attempt));
    outcome->player = entrant->player;
    outcome->is_bot = entrant->is_bot;
    if (entrant->session == race->room->ghost)
        outcome->ghost_of = race->room->ghost_result->player;
    outcome->status = status;
    outcome->moves = attempt_move_count(attempt);
    if (status == RACER_FINISHED) {
        entrant->arrival = ++race->finished;
        outcome->lag_ms = attempt_lag_ms(attempt);
    }
    outcome->elapsed_ms = now - race->go_at - outcome->lag_ms;
    outcome->percent = headway_percent(entrant->last_headway, &race->puzzle.deal);
    race->playing--;
}

void race_merge_guest(struct entrant *entrant, const struct digest *guest,
                      const struct digest *player)
{
    if (!entrant || !digest_equal(&entrant->player, guest))
        return;
    entrant->player = *player;
    if (entrant->outcome)
        entrant->outcome->player = *player;
}

void race_release_entrant(struct entrant *entrant)
{
    struct session *session = entrant->session;
    struct racer_outcome *outcome = entrant->outcome;
    if (outcome) {
        snprintf(outcome->handle, sizeof outcome->handle, "%s", session->handle.text);
        snprintf(outcome->name, sizeof outcome->name, "%s", session_name(session));
        outcome->wins = session->seat->wins;
    }
    entrant->session = NULL;
    session->seat->entrant = NULL;
}

bool race_has_bot(const struct race *race)
{
    for (int i = 0; i < race->count; i++)
        if (race->entrants[i].is_bot)
            return true;
    return false;
}

bool race_has_person_playing(const struct race *race)
{
    for (int i = 0; i < race->count; i++)
        if (!race->entrants[i].is_bot && !race->entrants[i].outcome)
            return true;
    return false;
}

bool race_has_person_finished(const struct race *race)
{
    for (int i = 0; i < race->count; i++)
        if (!race->entrants[i].is_bot && entrant_status(&race->entrants[i]) == RACER_FINISHED)
            return true;
    return false;
}

bool race_is_deserted(const struct race *race)
{
    for (int i = 0; i < race->count; i++)
        if (!race->entrants[i].outcome && session_is_present(race->entrants[i].session))
            return false;
    return race->playing < race->count;
}

bool race_is_playing(const struct session *session)
{
    const struct entrant *entrant = session->seat ? session->seat->entrant : NULL;
    return entrant && !entrant->outcome;
}
