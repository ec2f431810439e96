#include "server/game/greeting.h"

#include <stdio.h>

#include "protocol/help.h"
#include "server/game/names.h"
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

bool greeting_hello(const struct call *call)
{
    const struct hello_request *request = &call->as->hello;
    struct session *session = call->session;
    struct hello_response hello = {.token = session_token(session)};

    char old_name[NAME_MAX_BYTES + 1];
    snprintf(old_name, sizeof old_name, "%s", session->name);
    struct note taken;
    if (request->name && !names_give(call->hub, session, request->name)) {
        taken = note_of("The name %s is in use, so you are %s.", request->name, session->name);
        hello.note = taken.text;
    }
    char new_key[KEY_LENGTH + 1];
    if (request->key)
        identity_adopt(call->hub, session, request->key);
    else if (identity_hand_over(call->hub, &session->identity, new_key))
        hello.key = new_key;
    if (request->lobby.given)
        lobby_mute(call->hub, session, !request->lobby.value);

    hello.player = session->name;
    send_reply(call, (struct response){.type = RESPONSE_HELLO, .as.hello = hello});
    if (session->seat.room && strcmp(old_name, session->name) != 0)
        roster_publish(call->hub, session->seat.room,
                       note_of("%s is now %s.", old_name, session->name).text, NULL);
    return true;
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
