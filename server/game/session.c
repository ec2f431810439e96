#include "server/game/session.h"

#include <stdlib.h>

#include "server/game/names.h"
#include "server/game/secret.h"
#include "server/game/world.h"

struct session *session_create(struct hub *hub, struct link *link)
{
    struct session *session = memory_zeroed(sizeof *session);
    session->link = link;
    link->session = session;
    secret_hex(hub, session->token, TOKEN_LENGTH);
    names_give_guest(hub, session);
    lobby_enter(hub, session);
    return session;
}

void session_destroy(struct hub *hub, struct session *session)
{
    session->link->session = NULL;
    lobby_leave(session);
    names_release(hub, session);
    attempt_destroy(session->attempt);
    free(session);
}

void session_begin(struct hub *hub, struct session *session, struct attempt *attempt)
{
    attempt_destroy(session->attempt);
    session->attempt = attempt;
    session->seq++;
    lobby_note_board(hub, session);
}

struct response session_state(const struct hub *hub, const struct session *session)
{
    return (struct response){
        .type = RESPONSE_STATE,
        .as.state = attempt_state(session->attempt, session->seq, hub->now),
    };
}
