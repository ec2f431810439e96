// The requests about the visit itself: `resume`, `help`, `ping` and `quit`.
#include "protocol/text/help.h"
#include "server/game/lifecycle.h"
#include "server/game/player/token.h"
#include "server/game/reclaim.h"
#include "server/game/requests/handlers.h"

bool handle_resume(const struct call *call)
{
    struct session *session = token_claim(&call->hub->sessions, call->request->as.resume.token);
    if (!session)
        return REFUSE(call->problem, ERROR_BAD_TOKEN,
                      "No game is waiting for that token. One is kept for five minutes after a "
                      "drop. Begin again with new or join.");
    lifecycle_return(call->hub, call->session, session, call->id);
    reclaim_watch(call->hub, session);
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
