#include "server/game/greeting.h"

#include <stdio.h>

#include "protocol/text/help.h"
#include "server/game/names.h"
#include "server/game/records.h"
#include "server/game/roster.h"
#include "server/game/session.h"

void greeting_welcome(struct hub *hub, const struct session *session)
{
    struct welcome_response welcome = {
        .protocol = PROTOCOL_VERSION,
        .player = session->name,
        .token = session_token(session),
        .help = "Type new to play, or help. Programs send {\"type\":\"new\"}",
    };
    send_event(hub, session, (struct response){.type = RESPONSE_WELCOME, .as.welcome = welcome});
}

// `name` is NULL to keep the one that the player has.
static bool introduce(const struct call *call, const char *name, struct hello_response hello)
{
    struct session *session = call->session;
    char old_name[NAME_MAX_BYTES + 1];
    snprintf(old_name, sizeof old_name, "%s", session->name);
    struct short_text taken;
    if (name && !names_give(call->hub, session, name)) {
        taken = short_text("The name %s is in use, so you are %s.", name, session->name);
        hello.note = taken.text;
    }

    hello.player = session->name;
    hello.token = session_token(session);
    send_reply(call, (struct response){.type = RESPONSE_HELLO, .as.hello = hello});
    if (session->seat.room && strcmp(old_name, session->name) != 0)
        roster_publish(call->hub, session->seat.room,
                       short_text("%s is now %s.", old_name, session->name).text, NULL);
    return true;
}

static bool introduce_by_last_name(const struct call *call, struct store_task *task)
{
    const char *name = task->result.name;
    struct hello_response hello = {0};
    if (!*name && call->session->link->text_mode)
        hello.note = "That key has no solves here yet. If it should have, check how it is typed.";
    return introduce(call, *name && !names_is_guest(name) ? name : NULL, hello);
}

bool greeting_hello(const struct call *call)
{
    const struct hello_request *request = &call->as->hello;
    struct session *session = call->session;
    if (request->lobby.given)
        lobby_mute(call->hub, session, !request->lobby.value);
    if (!request->key) {
        char key[KEY_LENGTH + 1];
        bool is_new = identity_hand_over(call->hub, &session->identity, key);
        return introduce(call, request->name, (struct hello_response){.key = is_new ? key : NULL});
    }

    identity_adopt(call->hub, session, request->key);
    if (!request->name && names_is_guest(session->name) &&
        records_ask(call, (struct store_task){.kind = STORE_NAME}, introduce_by_last_name))
        return true;
    return introduce(call, request->name, (struct hello_response){0});
}

bool greeting_help(const struct call *call)
{
    struct buffer text = {0};
    if (!help_write(call->as->help.topic, &text, call->problem))
        return false;
    send_reply(call, (struct response){.type = RESPONSE_HELP, .as.help.text = buffer_text(&text)});
    buffer_free(&text);
    return true;
}

bool greeting_ping(const struct call *call)
{
    return send_reply(call, (struct response){.type = RESPONSE_PONG});
}

bool greeting_quit(const struct call *call)
{
    struct link *link = call->session->link;
    send_reply(call, response_bye(BYE_QUIT));
    session_destroy(call->hub, call->session);
    call->hub->host.close(call->hub->host.context, link);
    return true;
}
