#include "server/game/reopen.h"

#include <stdio.h>

#include "server/game/lifecycle.h"
#include "server/game/room/members.h"
#include "server/game/room/room_rulings.h"
#include "server/game/room/room_saves.h"
#include "server/game/room/roster.h"

// After a restart everyone comes back at once, and the role should not go to whoever is quickest.
enum {
    HOST_GRACE_MS = 60 * 1000
};

static void on_host_overdue(struct alarm *alarm, void *context)
{
    (void)alarm;
    struct room *room = context;
    room->awaited_host = NULL;
    roster_publish(room, short_text("%s is the host.", room_shown_name(room_host(room))).text,
                   NULL);
}

// Someone who had a board in progress has been restored already, with that board.
static struct session *find_or_restore(struct hub *hub, const struct seat_snapshot *seat)
{
    struct snapshot snapshot = {.is_for_restart = true, .seq = seat->seq};
    memcpy(snapshot.token, seat->token.text, sizeof seat->token.text);
    memcpy(snapshot.handle, seat->handle, sizeof snapshot.handle);
    // A guest whose session has come here from the machine that stopped still has their key.
    if (!seat->is_guest || player_find(&hub->sessions.players, &seat->player)) {
        snapshot.player = seat->player;
        if (!names_is_guest(seat->name))
            memcpy(snapshot.name, seat->name, sizeof snapshot.name);
    }
    struct session *session =
        session_with_token(&hub->sessions, snapshot_filed_token(&snapshot).text);
    return session ? session : snapshot_restore(&hub->sessions, &snapshot);
}

static struct session *seat_person(struct hub *hub, struct room *room,
                                   const struct seat_snapshot *seat)
{
    struct session *session = find_or_restore(hub, seat);
    if (session->seat)
        return NULL;
    names_reclaim(&hub->sessions.names, &session->handle);
    if (seat->is_guest)
        members_merge(&room->memory, &seat->player, &session_player(&hub->sessions, session)->id,
                      session_name(session));
    session->address = seat->address;
    lifecycle_seat_away(hub, session, room, seat->is_watcher);
    return session;
}

static void restore_seat(struct hub *hub, struct room *room, const struct room_snapshot *snapshot,
                         const struct seat_snapshot *saved)
{
    if (saved->is_watcher ? room->watchers == ROOM_MAX_WATCHERS : room->racers == ROOM_MAX_RACERS)
        return;
    struct session *session = saved->token.text[0]
                                  ? seat_person(hub, room, saved)
                                  : bot_restore(&hub->bots, room, saved, &snapshot->ghost_result);
    if (!session)
        return;
    struct seat *seat = session->seat;
    seat->wins = saved->wins;
    seat->is_due_results = saved->is_due_results;
    if (session->bot)
        return;
    seat->is_scoreboard = saved->is_scoreboard;
    seat->is_chosen_host = saved->is_chosen_host;
    if (saved->was_host) {
        room->awaited_host = seat;
        alarm_set(&hub->runtime.alarms, &room->host_alarm, hub->runtime.now + HOST_GRACE_MS,
                  on_host_overdue, room);
    }
}

// The tally may have been reset since that race.
static void restore_outcome(struct room *room, const struct race_outcome *stored)
{
    room->last_outcome = race_outcome_clone(stored);
    for (int i = 0; i < stored->count; i++) {
        struct racer_outcome *racer = &room->last_outcome->racers[i];
        const struct member *member = members_find(&room->memory, &racer->player);
        if (member)
            racer->wins = member->wins;
    }
}

struct room *reopen_room(struct hub *hub, const struct room_snapshot *snapshot,
                         const struct race_outcome *last_outcome)
{
    struct room *room = room_create(&hub->rooms, snapshot->name);
    room->memory = room_memory_clone(&snapshot->memory);
    room->saved_unix_ms = snapshot->taken_unix_ms;
    room->is_stored = true;
    if (last_outcome)
        restore_outcome(room, last_outcome);
    room_rulings_catch_up(room, &hub->rulebook, snapshot->taken_unix_ms);
    for (int i = 0; i < snapshot->seat_count; i++)
        restore_seat(hub, room, snapshot, &snapshot->seats[i]);
    // The seats must not come back a second time, after a crash or on another machine.
    if (snapshot->seat_count > 0)
        room_saves_note_change(room);
    return room;
}
