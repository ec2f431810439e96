#include "server/game/room/results.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/game/base/send.h"
#include "server/game/room/room_saves.h"

static bool has_person(const struct race_outcome *outcome)
{
    for (int i = 0; i < outcome->count; i++)
        if (outcome->racers[i].player.text[0])
            return true;
    return false;
}

// A host who has used up their budget must not cost the other racers their race.
static void save_race(const struct room *room, const struct race_outcome *outcome)
{
    struct updates *updates = room->rooms->updates;
    bool is_saved = updates_save_race(updates, outcome, room->address);
    for (const struct seat *seat = TAILQ_FIRST(&room->seats); seat && !is_saved;
         seat = TAILQ_NEXT(seat, in_room))
        is_saved = !seat->is_watcher && updates_save_race(updates, outcome, seat->session->address);
}

static void store(struct room *room, struct race_outcome *outcome)
{
    if (has_person(outcome)) {
        outcome->id = result_draw_id(room->runtime);
        save_race(room, outcome);
    }
    if (room_memory_is_kept(&room->memory))
        room_saves_keep(room, room->memory.owner);
    room_saves_note_change(room);
}

static struct response describe(const struct room *room, struct standing *standings)
{
    return (struct response){.type = RESPONSE_RESULTS,
                             .as.results =
                                 race_outcome_describe(room->last_outcome, NULL, standings)};
}

void results_publish(struct room *room, struct race_outcome *outcome)
{
    free(room->last_outcome);
    room->last_outcome = outcome;
    outcome->room_id = room->memory.id;
    snprintf(outcome->room_name, sizeof outcome->room_name, "%s", room->name);
    outcome->unix_ms = runtime_unix_ms(room->runtime);
    store(room, outcome);

    struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        seat->is_due_results = true;
    struct standing standings[ROOM_MAX_RACERS];
    struct response results = describe(room, standings);
    room_broadcast(room, &results, DELIVERY_EVENT, NULL);
}

static void tell_of_duel(const struct seat *seat, const struct race_outcome *outcome)
{
    const struct player *player = seat->session->player;
    const struct racer_outcome *two[2];
    const int64_t *wins = outcome->duel_wins;
    if (!player || wins[0] + wins[1] == 0 || !race_outcome_duellists(outcome, two))
        return;
    for (int own = 0; own < 2; own++)
        if (digest_equal(&player->id, &two[own]->player))
            send_event(
                seat->room->runtime, seat->session->link,
                (struct response){.type = RESPONSE_HEAD_TO_HEAD,
                                  .as.head_to_head = {two[!own]->name, wins[own], wins[!own]}});
}

void results_repeat(const struct seat *seat)
{
    const struct room *room = seat->room;
    if (!room->last_outcome)
        return;
    struct standing standings[ROOM_MAX_RACERS];
    send_event(room->runtime, seat->session->link, describe(room, standings));
    tell_of_duel(seat, room->last_outcome);
}

void results_take_saved_race(struct rooms *rooms, const struct race_outcome *saved)
{
    struct room *room = room_find(rooms, saved->room_name);
    struct race_outcome *last = room ? room->last_outcome : NULL;
    if (!last || strcmp(last->id.text, saved->id.text) != 0)
        return;
    memcpy(last->duel_wins, saved->duel_wins, sizeof last->duel_wins);
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        tell_of_duel(seat, last);
}
