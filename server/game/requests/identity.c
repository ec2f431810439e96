// The requests about who someone is: `hello` and `whose`.
#include <stdio.h>

#include "common/short_text.h"
#include "server/game/lifecycle.h"
#include "server/game/moderation.h"
#include "server/game/reclaim.h"
#include "server/game/records/inbox.h"
#include "server/game/requests/handlers.h"
#include "server/game/room/members.h"
#include "server/game/room/roster.h"

// What a session's room knew it as, before the request.
struct before {
    struct short_text handle;
    struct short_text name;
    struct short_text shown;
};

static struct before before_of(const struct session *session)
{
    return (struct before){short_text("%s", session->handle.text),
                           short_text("%s", session_name(session)),
                           short_text("%s", room_shown_name(session))};
}

// The key's other sessions keep their handles, but go by the new name too.
static void tell_rooms(struct session *session, const struct before *before, bool is_key_new)
{
    bool is_renamed = strcmp(before->name.text, session_name(session)) != 0;
    if (session->seat &&
        (is_renamed || is_key_new || strcmp(before->handle.text, session->handle.text) != 0))
        lifecycle_tell_room_of_name(session, before->shown.text);
    if (!is_renamed || is_key_new || !session->player)
        return;
    struct session *other = NULL;
    LIST_FOREACH (other, &session->player->sessions, of_player)
        if (other != session && other->seat)
            lifecycle_tell_room_of_name(other, before->name.text);
}

// Stores the name with the key. Returns false if nothing has changed.
static bool name_player(struct hub *hub, struct player *player, const char *name)
{
    if (!player || !name || names_is_guest(name) || (player->name && !strcmp(player->name, name)))
        return false;
    int64_t now = runtime_unix_ms(&hub->runtime);
    player_take_name(player, name, now > player->named_unix_ms ? now : player->named_unix_ms + 1);
    return true;
}

static bool is_barred(const struct call *call, const char *name)
{
    const struct player *player = call->session->player;
    return player && player->name && name &&
           rulebook_bars_name(&call->hub->rulebook, &call->hub->runtime, &player->id, name);
}

// A client sends its saved name at each visit, which must not undo what the operator has done.
static bool asks_for_barred_name(const struct call *call)
{
    const char *name = call->request->as.hello.name;
    const struct handle *handle = &call->session->handle;
    return is_barred(call, name ? name : handle->stem ? handle->stem : handle->text);
}

// `key` is the one to hand over, or NULL.
static void reply(const struct call *call, const char *key, struct maybe_bool known,
                  bool was_erased)
{
    struct hub *hub = call->hub;
    struct session *session = call->session;
    struct player *player = session->player;
    bool is_renamed = asks_for_barred_name(call);
    const char *name = is_renamed ? player->name : call->request->as.hello.name;
    bool is_stored = true;
    if (name_player(hub, player, name) || key) {
        player->is_known = true;
        is_stored = updates_save_player(&hub->updates, player, session->address);
    }
    // A guest who shows a key gets a handle made from the key's name.
    if (!name && known.given && player && names_is_guest(session->handle.text))
        name = player->name;

    bool has_suffix = name && !names_give(&hub->sessions.names, &session->handle, name);
    struct short_text note =
        short_text("The name %s is in use, so you are %s.", name ? name : "", session->handle.text);
    struct response hello = session_hello_message(session);
    hello.as.hello.note = has_suffix ? note.text : NULL;
    if (!is_stored)
        hello.as.hello.note = "Your address has stored all that it may in a day, so your name and "
                              "solves will not be kept for now.";
    hello.as.hello.key = key;
    hello.as.hello.known = known;
    hello.as.hello.renamed = is_renamed;
    hello.as.hello.erased = was_erased;
    call_reply(call, hello);
}

static bool greet(const struct call *call, const char *key, struct maybe_bool known)
{
    struct before before = before_of(call->session);
    reply(call, key, known, false);
    tell_rooms(call->session, &before, false);
    return true;
}

static bool ask_about_key(const struct call *call, const char *key)
{
    if (!runtime_check_store(&call->hub->runtime, call->problem))
        return false;
    struct store_task task = {.kind = STORE_FIND_PLAYER,
                              .as.player.id = player_id_of(&call->hub->runtime, key)};
    return call_ask_store(call, &task);
}

bool handle_hello(const struct call *call)
{
    struct hub *hub = call->hub;
    struct session *session = call->session;
    const struct hello_request *request = &call->request->as.hello;
    if (request->lobby.given)
        lobby_mute(&hub->lobby, session, !request->lobby.value);
    if (request->program.given)
        session->is_program = request->program.value;
    if (!runtime_has_store(&hub->runtime))
        return greet(call, NULL, (struct maybe_bool){0});
    if (request->key)
        return ask_about_key(call, request->key);

    char key[KEY_LENGTH + 1];
    bool is_new = player_claim_key(session_player(&hub->sessions, session), key);
    return greet(call, is_new ? key : NULL, (struct maybe_bool){0});
}

// If the store could not be read, the key is taken up all the same, and `known` is left out.
bool answer_hello(const struct call *call, struct store_task *task)
{
    struct session *session = call->session;
    const struct player_task *stored = &task->as.player;
    if (rulebook_bans_key(&call->hub->rulebook, &stored->id)) {
        lifecycle_expel(call->hub, session);
        return true;
    }
    struct before before = before_of(session);
    bool is_key_new = lifecycle_change_player(call->hub, session, stored->id);
    struct player *player = session->player;
    moderation_take_stored(call->hub, player, stored, task->asked_unix_ms);

    // The store may still be at work on a recent erasure.
    bool was_erased =
        !player->is_known &&
        (stored->was_erased || rulebook_find(&call->hub->rulebook, RULING_ERASURE, &player->id));
    reply(call, NULL, (struct maybe_bool){!task->has_failed, player->is_known}, was_erased);
    tell_rooms(session, &before, is_key_new);
    inbox_check(&call->hub->saves, player);
    if (session->seat && members_is_banned(&room_of(session)->memory, &player->id)) {
        lifecycle_leave_room(call->hub, session, "is banned, and was sent out", NULL);
        roster_send(&call->hub->runtime, session, "The host has banned that key from the room.");
    } else if (is_key_new) {
        reclaim_now(call->hub, session);
    }
    return true;
}

bool handle_whose(const struct call *call)
{
    return ask_about_key(call, call->request->as.whose.key);
}

// A key that has only just been handed out or named may not be in the database yet.
bool answer_whose(const struct call *call, struct store_task *task)
{
    const struct player_task *stored = &task->as.player;
    const struct player *here = player_find(&call->hub->sessions.players, &stored->id);
    struct whose_response whose = {.known = stored->is_known || (here && here->is_known),
                                   .name = stored->name[0] ? stored->name : NULL,
                                   .solves = stored->solves};
    if (here && here->name && here->named_unix_ms > stored->named_unix_ms)
        whose.name = here->name;
    return call_reply(call, (struct response){.type = RESPONSE_WHOSE, .as.whose = whose});
}
