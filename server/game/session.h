// A player: a name and a board.
#pragma once

#include "server/game/attempt.h"
#include "server/game/index.h"
#include "server/game/lobby.h"

struct session {
    struct link *link;
    char *name;
    struct index_entry by_name;
    char token[TOKEN_LENGTH + 1];
    struct attempt *attempt; // owned; NULL before the first deal
    int64_t seq;
    struct lobby_seat lobby_seat;
};

struct session *session_create(struct hub *hub, struct link *link);
// Also clears the link's pointer to the session.
void session_destroy(struct hub *hub, struct session *session);

// Takes ownership of `attempt`, in place of the one before.
void session_begin(struct hub *hub, struct session *session, struct attempt *attempt);

// The session has an attempt, from which the response borrows.
struct response session_state(const struct hub *hub, const struct session *session);
