// The requests that only a room's host may make, apart from `setup`.
#include "common/ascii.h"
#include "common/short_text.h"
#include "server/game/lifecycle.h"
#include "server/game/requests/checks.h"
#include "server/game/requests/handlers.h"
#include "server/game/room/match_play.h"
#include "server/game/room/members.h"
#include "server/game/room/room_saves.h"
#include "server/game/room/roster.h"
#include "server/game/room/tally.h"

bool handle_start(const struct call *call)
{
    if (!check_may_set_up(call) || !check_not_draining(call))
        return false;
    if (!match_play_has_enough_racers(room_of(call->session)))
        return REFUSE(
            call->problem, ERROR_NOT_ALLOWED,
            "Too few are here for the match to go on. Wait for a rival, or end the match.");
    if (!referee_force_start(&call->hub->referee, room_of(call->session)))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "Nobody is here to race. Wait for a racer, or join again without watch.");
    return call_reply_with_room(call, false);
}

// Programs give a handle, and people give the name that they see. Returns NULL for neither.
static struct session *find_in_room(const struct call *call, const char *called)
{
    const struct room *room = room_of(call->session);
    struct session *session = session_with_handle(&call->hub->sessions, called);
    if (session && room_of(session) == room)
        return session;
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        if (ascii_equal_fold(room_shown_name(seat->session), called))
            return seat->session;
    problem_set(call->problem, ERROR_NOT_FOUND, "Nobody in this room is called %s.", called);
    return NULL;
}

static bool check_may_kick(const struct call *call, const struct session *target)
{
    const struct session *host = call->session;
    bool is_own_key = host->player && host->player == target->player;
    if (target == host || (is_own_key && call->request->as.kick.ban))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, "You cannot kick yourself. Use leave.");
    return is_own_key || !room_is_owner(room_of(host), target) ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED, "%s owns this room, and cannot be kicked.",
                  room_shown_name(target));
}

// Those who are here become members first, so that a ban on an address never reaches them. To clear
// the seat of someone who has dropped is not to turn them away.
static void keep_out(struct room *room, const struct session *target, bool is_banned)
{
    if (!is_banned && (!target->link || target->player == room_host(room)->player))
        return;
    if (is_banned)
        tally_enrol_all(room);
    struct digest player = target->player ? target->player->id : (struct digest){0};
    struct member *member = members_find(&room->memory, &player);
    if (member && !room_is_owner(room, target))
        member->is_kicked = true;
    if (is_banned)
        members_ban(&room->memory, (struct ban){player, target->address});
    room_saves_note_change(room);
}

// A banned key must not stay in the room on another connection.
static void send_out_other_seats(const struct call *call, const struct session *banned)
{
    struct hub *hub = call->hub;
    struct session *other = banned->player ? LIST_FIRST(&banned->player->sessions) : NULL;
    for (; other; other = LIST_NEXT(other, of_player)) {
        if (room_of(other) == room_of(call->session)) {
            referee_kick(&hub->referee, call->session, other);
            lifecycle_leave_room(hub, other, "was banned by the host", NULL);
            roster_send(&hub->runtime, other, "The host has banned you from the room.");
        }
    }
}

bool handle_kick(const struct call *call)
{
    struct hub *hub = call->hub;
    struct session *target =
        check_is_host(call) ? find_in_room(call, call->request->as.kick.player) : NULL;
    if (!target || !check_may_kick(call, target))
        return false;

    struct room *room = room_of(target);
    bool is_banned = call->request->as.kick.ban && !target->bot;
    keep_out(room, target, is_banned);
    bool costs_win = referee_kick(&hub->referee, call->session, target);
    struct short_text how = short_text("was %s by the host%s", is_banned ? "banned" : "sent out",
                                       costs_win ? ", who gets no win from this race" : "");
    lifecycle_leave_room(hub, target, how.text, call->session);
    call_reply_with_room(call, false);
    if (costs_win)
        roster_send(&hub->runtime, call->session,
                    "You sent a rival out of this race, so it cannot count as a win for you.");
    roster_send(&hub->runtime, target,
                is_banned ? "The host has banned you from the room."
                          : "The host has sent you back to the lobby.");
    if (is_banned)
        send_out_other_seats(call, target);
    if (target->bot)
        lifecycle_end(hub, target);
    return true;
}

// An owner who has handed the role over may take it back.
bool handle_host(const struct call *call)
{
    struct room *room = room_of(call->session);
    if (!(room && room_is_owner(room, call->session)) && !check_is_host(call))
        return false;
    struct session *target = find_in_room(call, call->request->as.host.player);
    if (!target)
        return false;
    if (!target->link)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "Only a person who is connected can be the host.");
    // A racer could otherwise have an accomplice kick their rival, and keep the win.
    if (target != call->session && race_is_playing(call->session))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "Hand the role over once your race is done.");
    // A stand-in who names themselves stays a stand-in.
    if (target != call->session)
        room_choose_host(room, target->seat);
    else if (room_is_owner(room, target))
        room_choose_host(room, NULL);
    return call_reply_and_tell_room(
        call,
        target == call->session ? "is the host"
                                : short_text("made %s the host", room_shown_name(target)).text,
        false);
}

bool handle_bot(const struct call *call)
{
    struct hub *hub = call->hub;
    struct room *room = room_of(call->session);
    if (!check_is_host(call) || !check_not_draining(call) ||
        !check_room_has_space(call, room, false) ||
        !bots_check_space(&hub->bots, room, call->session, call->problem))
        return false;
    lifecycle_make_space_for_bot(hub, call->session);
    const struct session *bot =
        bot_add(&hub->bots, room, call->session->address, &call->request->as.bot);
    return call_reply_and_tell_room(call, short_text("added %s", room_shown_name(bot)).text, false);
}
