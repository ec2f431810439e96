// `join`: finding or opening the room, and then a seat in it.
#include "server/game/lifecycle.h"
#include "server/game/reclaim.h"
#include "server/game/reopen.h"
#include "server/game/requests/checks.h"
#include "server/game/requests/handlers.h"
#include "server/game/room/members.h"

static bool change_role(const struct call *call, bool as_watcher)
{
    struct seat *seat = call->session->seat;
    if (as_watcher == seat->is_watcher)
        return call_reply_with_room(call, true);
    if (!check_room_has_space(call, seat->room, as_watcher))
        return false;
    referee_give_up(&call->hub->referee, call->session);
    room_set_role(seat, as_watcher);
    return call_reply_and_tell_room(call, as_watcher ? "is now watching" : "wants to race", true);
}

static bool check_may_enter(const struct call *call, const struct room_memory *memory)
{
    const struct session *session = call->session;
    return members_check_may_enter(memory, session->player ? &session->player->id : NULL,
                                   session->link->address, call->problem);
}

static bool take_new_seat(const struct call *call, struct room *room)
{
    bool as_watcher = call->request->as.join.watch;
    lifecycle_leave_room(call->hub, call->session, "left", NULL);
    lifecycle_enter_room(call->session, room, as_watcher);
    call->session->seat->is_scoreboard = as_watcher && call->request->as.join.scoreboard;
    call_reply_and_tell_room(call, as_watcher ? "came to watch" : "joined", true);
    referee_catch_up(&call->hub->referee, call->session);
    return true;
}

// The seat of the caller's key that this request takes over, or NULL. Someone who is racing in this
// room keeps the seat that they have.
static struct seat *seat_to_reclaim(const struct call *call, const struct room *room)
{
    const struct session *session = call->session;
    if (room_of(session) == room && race_is_playing(session))
        return NULL;
    struct seat *connected =
        call->request->as.join.reclaim.value ? reclaim_find_seat(session, room, true) : NULL;
    struct seat *dropped = reclaim_find_seat(session, room, false);
    return connected && (!dropped || race_is_playing(connected->session)) ? connected : dropped;
}

static bool join_open_room(const struct call *call, struct room *room)
{
    const struct join_request *join = &call->request->as.join;
    struct seat *own = seat_to_reclaim(call, room);
    if (own) {
        reclaim_seat(call->hub, call->session, own, &call->id);
        reclaim_watch(call->hub, call->session);
        return true;
    }
    if (room == room_of(call->session))
        return change_role(call, join->watch);

    // A device that only watches is in nobody's way.
    const struct seat *other = reclaim_find_seat(call->session, room, true);
    if (other && join->reclaim.given && (!other->is_watcher || join->watch))
        return REFUSE(call->problem, ERROR_SEAT_IN_USE,
                      "You are in that room already, on another connection.");
    return (other || check_may_enter(call, &room->memory)) &&
           check_room_has_space(call, room, join->watch) && take_new_seat(call, room);
}

// The room's snapshots must count as later than the last one of any earlier room of its name.
static bool join_new_room(const struct call *call, int64_t last_saved_unix_ms)
{
    struct room *room = room_create(&call->hub->rooms, call->request->as.join.room);
    room->saved_unix_ms = last_saved_unix_ms;
    return take_new_seat(call, room);
}

// Whether the caller could race in this room, and has not been sent out of it.
static bool would_welcome(const struct call *call, const struct room *room)
{
    const struct session *session = call->session;
    struct maybe_bool reclaim = call->request->as.join.reclaim;
    const struct member *member =
        session->player ? members_find(&room->memory, &session->player->id) : NULL;
    if (member && member->is_kicked)
        return false;
    if (reclaim.given && !reclaim.value && reclaim_find_seat(session, room, true))
        return false;
    return check_may_enter(call, &room->memory) && check_room_has_space(call, room, false);
}

// The best room that the caller is not in, or NULL.
static struct room *find_public_room(const struct call *call, struct shape size)
{
    struct room *offers[MAX_POSTED_ROOMS];
    size_t count =
        public_rooms_offer(&call->hub->public_rooms, size, call->session->address, offers);
    for (size_t i = 0; i < count; i++)
        if (offers[i] != room_of(call->session) && would_welcome(call, offers[i]))
            return offers[i];
    return NULL;
}

static bool has_rival(const struct session *session)
{
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room_of(session)->seats, in_room)
        if (seat->session != session && seat->session->link && !seat->is_watcher)
            return true;
    return false;
}

// Someone who asks again stays where they are, unless they are alone or kept waiting there.
static bool join_any(const struct call *call)
{
    struct session *session = call->session;
    struct shape size = size_fields_or_default(call->request->as.join.size);
    struct room *own = room_of(session);
    bool suits = own && public_rooms_suits(own, size);
    bool is_alone = suits && !has_rival(session);
    bool is_kept_waiting = suits && public_rooms_is_held_up(own) && session->seat->is_ready;
    if (suits && (race_is_playing(session) || (!is_alone && !is_kept_waiting)))
        return change_role(call, false);
    if (!check_not_racing(call))
        return false;

    struct room *room = find_public_room(call, size);
    if (room)
        return join_open_room(call, room);
    if (is_alone) {
        public_rooms_forgive(own);
        return change_role(call, false);
    }
    room = room_create(&call->hub->rooms, NULL);
    room->memory.is_public = true;
    room->memory.setup.deal.rows = size.rows;
    room->memory.setup.deal.cols = size.cols;
    return take_new_seat(call, room);
}

static bool check_fields_agree(const struct call *call)
{
    const struct join_request *join = &call->request->as.join;
    if (join->any)
        return (!join->watch && !join->scoreboard) ||
               REFUSE(call->problem, ERROR_BAD_REQUEST,
                      "\"any\" and \"%s\" conflict. To watch, join a room that rooms lists.",
                      join->watch ? "watch" : "scoreboard");
    if (join->scoreboard && !join->watch)
        return REFUSE(call->problem, ERROR_BAD_REQUEST, "\"scoreboard\" needs \"watch\" too.");
    const char *side = join->size.rows ? "rows" : join->size.cols ? "cols" : NULL;
    const char *field = join->size.size ? "size" : side;
    return !field ||
           REFUSE(call->problem, ERROR_BAD_REQUEST,
                  "\"%s\" needs \"any\". A room's host chooses its size with setup.", field);
}

// A room that is not open may be in the store.
bool handle_join(const struct call *call)
{
    if (!check_fields_agree(call))
        return false;
    if (call->request->as.join.any)
        return join_any(call);
    const char *name = call->request->as.join.room;
    struct room *room = name ? room_find(&call->hub->rooms, name) : NULL;
    if (room)
        return join_open_room(call, room);
    if (!name || !runtime_has_store(&call->hub->runtime))
        return join_new_room(call, 0);

    struct store_task task = {.kind = STORE_FIND_ROOM};
    task.as.room.name = arena_copy_text(&task.arena, name, strlen(name));
    return call_ask_store(call, &task);
}

bool answer_join(const struct call *call, struct store_task *task)
{
    struct hub *hub = call->hub;
    const char *name = task->as.room.name;
    struct room *room = room_find(&hub->rooms, name);
    if (room)
        return join_open_room(call, room);

    const struct room_snapshot *unsaved = updates_unsaved_room(&hub->updates, name);
    const struct room_snapshot *saved = unsaved ? unsaved : &task->as.room.snapshot;
    if (saved->has_ended || saved->expires_unix_ms <= runtime_unix_ms(&hub->runtime))
        return join_new_room(call, saved->taken_unix_ms);
    return check_may_enter(call, &saved->memory) &&
           join_open_room(call, reopen_room(hub, saved, task->as.room.last_outcome));
}
