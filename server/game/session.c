#include "server/game/session.h"

#include <stdlib.h>

#include "server/game/advice.h"
#include "server/game/bot.h"
#include "server/game/names.h"
#include "server/game/records.h"
#include "server/game/secret.h"
#include "server/game/world.h"

struct session *session_create(struct hub *hub, struct link *link)
{
    struct session *session = memory_zeroed(sizeof *session);
    char token[TOKEN_MAX_LENGTH + 1];
    size_t prefix = strlen(hub->neighbours.token_prefix);
    memcpy(token, hub->neighbours.token_prefix, prefix);
    secret_hex(hub, token + prefix, TOKEN_LENGTH);
    index_add(&hub->tokens, &session->by_token, token);
    names_give_guest(hub, session);
    session_attach(hub, session, link);
    return session;
}

struct session *session_find(const struct hub *hub, const char *token)
{
    struct index_entry *entry = index_find(&hub->tokens, token);
    return entry ? CONTAINER_OF(entry, struct session, by_token) : NULL;
}

void session_destroy(struct hub *hub, struct session *session)
{
    session_detach(hub, session);
    room_leave(hub, session, "left", NULL);
    keeping_give_up(hub, session);
    absence_end(hub, session);
    bot_release(hub, session);
    names_release(hub, session);
    index_remove(&hub->tokens, &session->by_token);
    attempt_destroy(session->attempt);
    identity_free(&session->identity);
    free(session);
}

void session_attach(struct hub *hub, struct session *session, struct link *link)
{
    session->link = link;
    link->session = session;
    if (!session->seat.room)
        lobby_enter(hub, session);
}

void session_detach(struct hub *hub, struct session *session)
{
    errand_cancel(hub, session);
    records_cancel(session);
    if (session->link)
        session->link->session = NULL;
    session->link = NULL;
    lobby_leave(session);
}

void session_begin(struct hub *hub, struct session *session, struct attempt *attempt)
{
    advice_interrupt(hub, session);
    keeping_give_up(hub, session);
    attempt_destroy(session->attempt);
    session->attempt = attempt;
    session->start_seq = ++session->seq;
    session->seat.is_due_results = false;
    session->seat.lines_since_board = 0;
    lobby_note_board(hub, session);
}

struct response session_state(const struct hub *hub, const struct session *session)
{
    struct response state = {.type = RESPONSE_STATE,
                             .as.state = attempt_state(session->attempt, session->seq, hub->now)};
    state.as.state.start_seq = session->start_seq;
    return state;
}
