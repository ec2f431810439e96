// A player: a name, a board and a seat. A session outlives its link.
#pragma once

#include "common/index.h"
#include "server/game/absence.h"
#include "server/game/attempt.h"
#include "server/game/identity.h"
#include "server/game/lobby.h"
#include "server/game/room.h"

struct session {
    struct link *link;     // NULL while away, and for a bot
    struct bot *bot;       // owned; NULL for a person
    struct errand *errand; // the solver's work for this session, or NULL
    char *name;
    struct index_entry by_name;
    struct index_entry by_token;
    struct attempt *attempt; // owned; NULL before the first deal
    int64_t seq;
    int64_t start_seq; // at which the attempt began
    struct lobby_seat lobby_seat;
    struct seat seat;
    struct absence absence;
    struct rate chat_rate;
    struct identity identity;
    struct query *query; // the question that its link waits on, or NULL
    int unsaved;         // its results on their way to the disk
    bool is_restored;    // from before a restart, and not yet resumed: `by_token` holds a digest
};

static inline bool session_is_present(const struct session *session)
{
    return session->link || session->bot;
}

static inline const char *session_token(const struct session *session)
{
    return session->by_token.key;
}

struct session *session_create(struct hub *hub, struct link *link);
// NULL when there is none.
struct session *session_find(const struct hub *hub, const char *token);
// Leaves the room first, and lets go of the link.
void session_destroy(struct hub *hub, struct session *session);

void session_attach(struct hub *hub, struct session *session, struct link *link);
// Does nothing to a session that has no link.
void session_detach(struct hub *hub, struct session *session);

// Takes ownership of `attempt`, in place of the one before.
void session_begin(struct hub *hub, struct session *session, struct attempt *attempt);

// The session has an attempt, from which the response borrows.
struct response session_state(const struct hub *hub, const struct session *session);
