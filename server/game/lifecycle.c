#include "server/game/lifecycle.h"

#include "server/game/base/send.h"
#include "server/game/player/token.h"
#include "server/game/room/roster.h"

static void attach(struct hub *hub, struct session *session, struct link *link)
{
    session_attach(session, link);
    if (!session->seat)
        lobby_enter(&hub->lobby, session);
}

// Nobody is left to hear what the session was waiting for.
static void detach(struct hub *hub, struct session *session)
{
    solver_queue_cancel(&hub->solver, session);
    queries_cancel(session);
    session_detach(session);
    lobby_leave(session);
}

// The link forgets its session here, so its socket can close as late as it likes.
static void close_replaced_link(struct hub *hub, struct session *session)
{
    struct link *link = session->link;
    send_event(&hub->runtime, link, response_bye(BYE_RESUMED));
    detach(hub, session);
    if (link)
        hub->runtime.effects.close(hub->runtime.effects.context, link);
}

void lifecycle_connect(struct hub *hub, struct link *link)
{
    char token[TOKEN_MAX_LENGTH + 1];
    token_draw(&hub->runtime, token);
    struct session *session = session_create(&hub->sessions, token);
    names_give_guest(&hub->sessions.names, &session->handle);
    attach(hub, session, link);

    struct welcome_response welcome = {
        .protocol = PROTOCOL_VERSION,
        .player = session->handle.text,
        .token = token,
        .help = "Type new to play, or help. Programs send {\"type\":\"new\"}",
    };
    send_event(&hub->runtime, link,
               (struct response){.type = RESPONSE_WELCOME, .as.welcome = welcome});
}

void lifecycle_end(struct hub *hub, struct session *session)
{
    detach(hub, session);
    lifecycle_leave_room(hub, session, "left", NULL);
    saves_give_up(&hub->saves, session);
    away_remove(&hub->away, session);
    bot_release(&hub->bots, session);
    session_destroy(&hub->sessions, session);
}

// A race keeps its entrants past their time, and rings this again when it lets them go.
static void on_expiry(struct alarm *alarm, void *hub)
{
    struct session *session = CONTAINER_OF(alarm, struct away, expiry)->session;
    if (!session->seat || !session->seat->entrant)
        lifecycle_end(hub, session);
}

void lifecycle_drop(struct hub *hub, struct session *session)
{
    struct room *room = room_of(session);
    if (!room && !session->attempt) {
        lifecycle_end(hub, session);
        return;
    }
    detach(hub, session);
    away_add(&hub->away, session, room && session->seat->entrant, on_expiry, hub);

    if (room) {
        referee_review(&hub->referee, room);
        const char *more =
            race_is_playing(session) ? ". The race waits for them, unless the host kicks them" : "";
        roster_publish(
            room, short_text("%s lost the connection%s.", session->handle.text, more).text, NULL);
    } else {
        names_lend(&hub->sessions.names, &session->handle);
    }
    if (hub->away.count > MAX_AWAY)
        lifecycle_end(hub, away_first_to_go(&hub->away));
}

// The asker lends its handle first, since it may hold the very name that the session had.
static void move_link(struct hub *hub, struct session *from, struct session *to)
{
    struct link *link = from->link;
    close_replaced_link(hub, to);
    detach(hub, from);
    names_lend(&hub->sessions.names, &from->handle);
    away_remove(&hub->away, to);
    attach(hub, to, link);
    names_reclaim(&hub->sessions.names, &to->handle);
}

void lifecycle_return(struct hub *hub, struct session *asker, struct session *session,
                      struct request_id id)
{
    struct runtime *runtime = &hub->runtime;
    struct room *room = room_of(session);
    bool was_away = !session->link;
    if (session != asker)
        move_link(hub, asker, session);

    struct hello_response hello = {.player = session->handle.text,
                                   .token = session_token(session),
                                   .restored = session->is_restored};
    send_reply(runtime, session->link,
               &(struct response){.type = RESPONSE_HELLO, .id = id, .as.hello = hello});
    session->is_restored = false;
    roster_send(runtime, session, NULL);
    if (session->attempt)
        send_event(runtime, session->link, session_state_message(session, runtime->now));
    if (room)
        referee_catch_up(&hub->referee, session);
    if (room && was_away)
        roster_publish(room, short_text("%s is back.", session->handle.text).text, session);
    if (session != asker)
        lifecycle_end(hub, asker);
    if (room)
        referee_review(&hub->referee, room);
}

void lifecycle_begin_attempt(struct hub *hub, struct session *session, struct attempt *attempt)
{
    referee_give_attempt(&hub->referee, session, attempt);
    lobby_note_new_board(&hub->lobby, session);
}

// A board that one player has begun cannot rank for another.
void lifecycle_change_player(struct hub *hub, struct session *session, const char *key)
{
    if (!runtime_has_store(&hub->runtime))
        return;
    struct players *players = &hub->sessions.players;
    struct player *player = player_with_key(players, &hub->runtime, key);
    if (session->attempt && session->player && session->player != player) {
        saves_give_up(&hub->saves, session);
        if (attempt_ranking_facts(session->attempt)->has_result)
            attempt_bar_from_ranking(session->attempt, UNRANKED_REPEAT);
    }
    player_release(players, session->player);
    session->player = player;
}

void lifecycle_enter_room(struct session *session, struct room *room, bool as_watcher)
{
    lobby_leave(session);
    room_add(room, session, as_watcher);
}

static void unseat(struct hub *hub, struct session *session)
{
    referee_let_go(&hub->referee, session);
    room_remove(session);
    if (session->link)
        lobby_enter(&hub->lobby, session);
}

void lifecycle_dismiss_bot(struct hub *hub, struct session *bot)
{
    unseat(hub, bot);
    lifecycle_end(hub, bot);
}

void lifecycle_make_space_for_bot(struct hub *hub)
{
    struct session *bot = bots_first_to_go(&hub->bots);
    if (bot)
        lifecycle_end(hub, bot);
}

static void close_room(struct hub *hub, struct room *room)
{
    while (!TAILQ_EMPTY(&room->seats))
        lifecycle_dismiss_bot(hub, TAILQ_FIRST(&room->seats)->session);
    referee_discard_race(&hub->referee, room);
    room_destroy(&hub->rooms, room);
}

void lifecycle_leave_room(struct hub *hub, struct session *session, const char *how,
                          const struct session *except)
{
    struct room *room = room_of(session);
    if (!room)
        return;
    unseat(hub, session);
    if (!room_has_people(room)) {
        close_room(hub, room);
        return;
    }
    referee_review(&hub->referee, room);
    roster_publish(room, short_text("%s %s.", session->handle.text, how).text, except);
}

struct snapshot lifecycle_depart(struct hub *hub, struct session *session)
{
    lifecycle_leave_room(hub, session, "left", NULL);
    struct snapshot snapshot = snapshot_for_travel(&hub->sessions, session);
    // The attempt goes on elsewhere, so it must not be saved here as given up.
    if (session->attempt)
        attempt_mark_has_result(session->attempt);
    lifecycle_end(hub, session);
    return snapshot;
}

void lifecycle_arrive(struct hub *hub, struct link *link, const struct snapshot *snapshot)
{
    struct session *twin = session_with_token(&hub->sessions, snapshot_filed_token(snapshot).text);
    if (twin) {
        close_replaced_link(hub, twin);
        lifecycle_end(hub, twin);
    }
    struct session *session = snapshot_restore(&hub->sessions, snapshot);
    if (!link) {
        lifecycle_drop(hub, session);
        return;
    }

    attach(hub, session, link);
    if (!names_give(&hub->sessions.names, &session->handle, snapshot->handle)) {
        struct short_text note = short_text("The name %s is in use here, so you are %s.",
                                            snapshot->handle, session->handle.text);
        struct hello_response hello = {session->handle.text, session_token(session), note.text};
        send_event(&hub->runtime, link,
                   (struct response){.type = RESPONSE_HELLO, .as.hello = hello});
    }
}
