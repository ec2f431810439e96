#include "server/game/room/room_saves.h"

#include <stdio.h>

#include "common/render.h"
#include "server/game/player/token.h"
#include "server/game/room/bot.h"

#define KEPT_MS (90 * MS_A_DAY)
// In a cluster, another machine may take over an ordinary room for this long after a stop.
#define STOPPED_MS MS_A_DAY
// A room that is stored only for its match waits this long for someone to come back.
#define MATCH_MS (MS_A_DAY / 8)
// This outlasts a cluster's stream, from which an older snapshot could otherwise come back.
#define ENDED_MS (8 * MS_A_DAY)

void room_saves_keep(struct room *room, struct digest owner)
{
    room->memory.owner = owner;
    room->memory.kept_until_unix_ms = runtime_unix_ms(room->runtime) + KEPT_MS;
}

static struct room_snapshot take_snapshot(struct room *room)
{
    // Each snapshot must count as later than the one before, whatever the clocks say.
    int64_t now = runtime_unix_ms(room->runtime);
    room->saved_unix_ms = now > room->saved_unix_ms ? now : room->saved_unix_ms + 1;
    struct room_snapshot snapshot = {.taken_unix_ms = room->saved_unix_ms,
                                     .expires_unix_ms = room->memory.kept_until_unix_ms,
                                     .memory = room_memory_clone(&room->memory)};
    snprintf(snapshot.name, sizeof snapshot.name, "%s", room->name);
    if (!room_memory_is_kept(&room->memory))
        snapshot.expires_unix_ms = now + MATCH_MS;
    // If this is the last word of the room, then a race that is under way never ended.
    snapshot.memory.is_last_race_void |= room->phase != PHASE_WAITING;
    return snapshot;
}

void room_saves_note_change(struct room *room)
{
    bool is_stored = room_memory_is_stored(&room->memory);
    if (room->is_saved_for_good || (!is_stored && !room->is_stored))
        return;
    struct room_snapshot snapshot = take_snapshot(room);
    if (!is_stored) {
        room_memory_free(&snapshot.memory);
        snapshot.has_ended = true;
        snapshot.expires_unix_ms = snapshot.taken_unix_ms + ENDED_MS;
    }
    // Otherwise a match would be a way round the limits on kept rooms, to hold a name.
    if (!room_memory_is_kept(&room->memory)) {
        snapshot.memory.is_locked = false;
        snapshot.memory.ban_count = 0;
    }
    room->is_stored = is_stored;
    updates_save_room(room->rooms->updates, snapshot, room->address);
}

static struct seat_snapshot snapshot_of_seat(const struct seat *seat, const struct session *host)
{
    struct session *session = seat->session;
    struct sessions *sessions = seat->room->rooms->sessions;
    struct seat_snapshot snapshot = {.address = session->address,
                                     .seq = session->seq,
                                     .wins = seat->wins,
                                     .is_watcher = seat->is_watcher,
                                     .is_scoreboard = seat->is_scoreboard,
                                     .is_chosen_host = seat->is_chosen_host,
                                     .was_host = session == host,
                                     .is_due_results = seat->is_due_results};
    snprintf(snapshot.handle, sizeof snapshot.handle, "%s", session->handle.text);
    snprintf(snapshot.name, sizeof snapshot.name, "%s", session_name(session));
    if (session->bot) {
        bot_describe(session, &snapshot);
        return snapshot;
    }
    const struct player *player = session_player(sessions, session);
    snapshot.token = token_digest(sessions, session);
    snapshot.player = player->id;
    snapshot.is_guest = player->unclaimed_key[0] != '\0';
    return snapshot;
}

static struct room_snapshot take_snapshot_with_seats(struct room *room)
{
    struct room_snapshot snapshot = take_snapshot(room);
    if (snapshot.expires_unix_ms < snapshot.taken_unix_ms + STOPPED_MS)
        snapshot.expires_unix_ms = snapshot.taken_unix_ms + STOPPED_MS;
    if (room->ghost)
        snapshot.ghost_result = result_clone(room->ghost_result);
    snapshot.seats =
        memory_zeroed((size_t)(room->racers + room->watchers) * sizeof *snapshot.seats);
    const struct session *host = room_host(room);
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        snapshot.seats[snapshot.seat_count++] = snapshot_of_seat(seat, host);
    return snapshot;
}

void room_saves_stop(struct rooms *rooms)
{
    if (!runtime_has_store(rooms->runtime))
        return;
    const struct observer *observer = &rooms->runtime->observer;
    struct room *room = NULL;
    LIST_FOREACH (room, &rooms->all, in_all) {
        struct room_snapshot snapshot = take_snapshot_with_seats(room);
        room->is_saved_for_good = true;
        observer->room_stopped(observer->context, &snapshot);
        updates_save_room(rooms->updates, snapshot, room->address);
    }
}
