// The request by which players erase themselves.
#include "server/game/lifecycle.h"
#include "server/game/records/give_up.h"
#include "server/game/requests/handlers.h"

bool handle_erase(const struct call *call)
{
    struct hub *hub = call->hub;
    struct session *session = call->session;
    if (!call->request->as.erase.confirm)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "This erases your name, solves, bests, races and seats, and cannot be "
                      "undone. To go ahead, send: erase confirm");

    lifecycle_leave_room(hub, session, "left", NULL);
    give_up_attempt(&hub->saves, session);
    session_set_attempt(session, NULL);
    session_set_player(&hub->sessions, session, NULL);
    names_release(&hub->sessions.names, &session->handle);
    names_give_guest(&hub->sessions.names, &session->handle);
    struct erased_response erased = {session->handle.text, session_token(session)};
    return call_reply(call, (struct response){.type = RESPONSE_ERASED, .as.erased = erased});
}
