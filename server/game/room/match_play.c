#include "server/game/room/match_play.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/ascii.h"
#include "server/game/base/secret.h"
#include "server/game/base/send.h"

enum {
    MATCH_SEED_LENGTH = 20 // It is too long to find by dealing every seed.
};

static void forget_match(struct room *room)
{
    free(room->memory.match.entries);
    room->memory.match = (struct match){0};
    alarm_cancel(&room->runtime->alarms, &room->next_race_alarm);
}

void match_play_set_format(struct room *room, struct match_format format)
{
    forget_match(room);
    room->memory.setup.format = format;
}

bool match_play_has_enough_racers(const struct room *room)
{
    const struct match *match = &room->memory.match;
    if (!match_is_under_way(match))
        return true;
    int people = 0;
    for (int i = 0; i < match->entry_count; i++)
        people += match->entries[i].player.text[0] != '\0';
    const struct session *first = NULL;
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room) {
        const struct session *session = seat->session;
        if (session->bot || (room->race ? !seat->entrant : !race_would_enter(seat)))
            continue;
        if (first && (!first->player || first->player != session->player))
            return true;
        first = session;
    }
    return first && people < 2;
}

// Each race's seed is a digest, so publishing it says nothing about the next. A race that
// replaces one that was cut short draws its own.
void match_play_choose_seed(struct race *race)
{
    const struct room *room = race->room;
    const struct match *match = &room->memory.match;
    if (!match_format_is_set(room->memory.setup.format))
        return;
    bool goes_on = match_is_under_way(match);
    if (goes_on || race->puzzle.is_seed_chosen)
        memcpy(race->match_seed, goes_on ? match->seed : race->puzzle.deal.seed,
               sizeof race->match_seed);
    else
        secret_code(room->runtime, race->match_seed, MATCH_SEED_LENGTH);
    if (goes_on && match->is_board_seen) {
        race->puzzle.is_seed_chosen = false;
        return;
    }
    struct digest digest = room->runtime->digest(
        short_text("%s %" PRId64, race->match_seed, goes_on ? match->raced + 1 : 1).text);
    snprintf(race->puzzle.deal.seed, sizeof race->puzzle.deal.seed, "%s", digest.text);
}

// The last match's table stands until now, since a countdown may yet be called off.
void match_play_note_go(struct race *race)
{
    struct room *room = race->room;
    struct match *match = &room->memory.match;
    if (!race->match_seed[0])
        return;
    if (!match_is_under_way(match)) {
        forget_match(room);
        *match = (struct match){.id = result_draw_id(room->runtime),
                                .format = room->memory.setup.format,
                                .is_seed_chosen = race->puzzle.is_seed_chosen};
        memcpy(match->seed, race->match_seed, sizeof match->seed);
    }
    match->is_board_seen = true;
}

static bool is_second_seat(const struct race_outcome *outcome, int position)
{
    for (int i = 0; i < position; i++)
        if (digest_equal(&outcome->racers[i].player, &outcome->racers[position].player))
            return true;
    return false;
}

static bool has_kicked_rival(const struct race *race, int64_t place)
{
    for (int i = 0; i < race->count; i++)
        if (race->entrants[i].has_kicked_rival && race->entrants[i].outcome->place == place)
            return true;
    return false;
}

// A key counts once, by its better seat, so that extra tabs change nobody's points.
void match_play_score(const struct race *race, struct race_outcome *outcome)
{
    struct room_memory *memory = &race->room->memory;
    if (!race->match_seed[0])
        return;
    int64_t points = 0;
    for (int i = outcome->count - 1; i >= 0; i--) {
        struct racer_outcome *racer = &outcome->racers[i];
        if (is_second_seat(outcome, i))
            continue;
        points++;
        racer->points = racer->place && !has_kicked_rival(race, racer->place) ? points : 0;
    }
    match_add_race(&memory->match, outcome);
    outcome->match_id = memory->match.id;
    outcome->match_race = memory->match.raced;
    if (memory->match.is_over)
        memcpy(outcome->match_seed, memory->match.seed, sizeof outcome->match_seed);
}

// Someone who is back on a new connection may have another handle, or another name.
static struct match_standing standing_of(const struct room *room, const struct match_entry *entry)
{
    struct match_standing standing = {entry->handle, entry->name, .bot = !entry->player.text[0],
                                      .points = entry->points, .wins = entry->wins};
    const struct player *player = player_find(&room->rooms->sessions->players, &entry->player);
    struct session_walk walk = session_walk_begin(player);
    for (const struct session *session = NULL; (session = session_walk_next(&walk));) {
        if (room_of(session) == room && !session->seat->is_watcher) {
            standing.player = session->handle.text;
            standing.name = session_name(session);
            break;
        }
    }
    return standing;
}

void match_play_describe(const struct room *room, struct match_table *table)
{
    const struct match *match = &room->memory.match;
    struct match_standing *standings = table->standings;
    for (int i = 0; i < match->entry_count; i++) {
        standings[i] = standing_of(room, &match->entries[i]);
        bool is_tied =
            i > 0 && match_compare(match, &match->entries[i - 1], &match->entries[i]) == 0;
        standings[i].place = is_tied ? standings[i - 1].place : i + 1;
        for (int j = 0; j < i; j++)
            if (ascii_equal_fold(standings[i].name, standings[j].name))
                standings[i].namesake = standings[j].namesake = true;
    }
    bool has_winner = match->is_over && match->entry_count > 0 && match->entries[0].points > 0;
    table->response = (struct response){
        .type = RESPONSE_MATCH,
        .as.match = {.match = match->id.text,
                     .race = match->raced,
                     .first_to = match->format.first_to,
                     .races = match->format.races,
                     .over = match->is_over,
                     .winner = has_winner ? standings[0].player : NULL,
                     .standings = {standings, (size_t)match->entry_count},
                     .next_ms = room_next_race_ms(room),
                     .seed = match->is_over ? match->seed : NULL},
    };
}

void match_play_tell(struct room *room, const struct session *session)
{
    if (room->memory.match.raced == 0)
        return;
    struct match_table table;
    match_play_describe(room, &table);
    if (session)
        send_event(room->runtime, session->link, table.response);
    else
        room_broadcast(room, &table.response, DELIVERY_EVENT, NULL);
}
