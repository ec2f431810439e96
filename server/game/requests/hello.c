// The requests about the visit itself: `hello`, `resume`, `help`, `ping` and `quit`.
#include <stdio.h>

#include "protocol/text/help.h"
#include "server/game/lifecycle.h"
#include "server/game/player/token.h"
#include "server/game/requests/handlers.h"
#include "server/game/room/roster.h"

// `name` is NULL to keep the handle that the session has.
static bool introduce(const struct call *call, const char *name, struct hello_response hello)
{
    struct session *session = call->session;
    char before[NAME_MAX_BYTES + 1];
    snprintf(before, sizeof before, "%s", session->handle.text);
    struct short_text taken;
    if (name && !names_give(&call->hub->sessions.names, &session->handle, name)) {
        taken = short_text("The name %s is in use, so you are %s.", name, session->handle.text);
        hello.note = taken.text;
    }

    hello.player = session->handle.text;
    hello.token = session_token(session);
    call_reply(call, (struct response){.type = RESPONSE_HELLO, .as.hello = hello});
    if (session->seat && strcmp(before, session->handle.text) != 0)
        roster_publish(room_of(session),
                       short_text("%s is now %s.", before, session->handle.text).text, NULL);
    return true;
}

static bool introduce_with_new_key(const struct call *call, const char *name)
{
    struct hub *hub = call->hub;
    char key[KEY_LENGTH + 1];
    bool is_new = runtime_has_store(&hub->runtime) &&
                  player_claim_key(session_player(&hub->sessions, call->session), key);
    return introduce(call, name, (struct hello_response){.key = is_new ? key : NULL});
}

bool handle_hello(const struct call *call)
{
    const struct hello_request *request = &call->request->as.hello;
    struct session *session = call->session;
    if (request->lobby.given)
        lobby_mute(&call->hub->lobby, session, !request->lobby.value);
    if (!request->key)
        return introduce_with_new_key(call, request->name);

    lifecycle_change_player(call->hub, session, request->key);
    // A guest who shows a key takes the name of its last solve, if the store can be asked.
    if (!request->name && names_is_guest(session->handle.text) &&
        call_ask_store(call, &(struct store_task){.kind = STORE_LAST_NAME}))
        return true;
    return introduce(call, request->name, (struct hello_response){0});
}

bool answer_hello(const struct call *call, struct store_task *task)
{
    const char *name = task->as.last_name.name;
    return introduce(call, *name && !names_is_guest(name) ? name : NULL,
                     (struct hello_response){.is_key_unknown = !*name});
}

bool handle_resume(const struct call *call)
{
    struct session *session = token_claim(&call->hub->sessions, call->request->as.resume.token);
    if (!session)
        return REFUSE(call->problem, ERROR_BAD_TOKEN,
                      "No game is waiting for that token. One is kept for five minutes after a "
                      "drop. Begin again with new or join.");
    lifecycle_return(call->hub, call->session, session, call->id);
    return true;
}

bool handle_help(const struct call *call)
{
    struct buffer text = {0};
    if (!help_write(call->request->as.help.topic, &text, call->problem))
        return false;
    call_reply(call, (struct response){.type = RESPONSE_HELP, .as.help.text = buffer_text(&text)});
    buffer_free(&text);
    return true;
}

bool handle_ping(const struct call *call)
{
    return call_reply(call, (struct response){.type = RESPONSE_PONG});
}

bool handle_quit(const struct call *call)
{
    const struct effects *effects = &call->hub->runtime.effects;
    struct link *link = call->session->link;
    call_reply(call, response_bye(BYE_QUIT));
    lifecycle_end(call->hub, call->session);
    effects->close(effects->context, link);
    return true;
}
