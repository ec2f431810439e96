// The challenger's ghost, beside someone who is answering. The server shows it as it goes, because
// its moves would give the board away.
#pragma once

#include "server/game/player/session.h"
#include "server/game/records/result.h"

struct challenge_ghosts {
    struct runtime *runtime;
    struct shares shares; // These count the moves that the ghosts hold.
};

// Runs a copy of a sound solve beside the session's attempt, on that attempt's clock. The session
// has no ghost. An address that has had its share plays without one.
void challenge_ghost_start(struct challenge_ghosts *ghosts, struct session *session,
                           const struct result *solve, const char *name);

// These two do nothing to a session that has no ghost.
void challenge_ghost_catch_up(struct challenge_ghosts *ghosts, struct session *session);
void challenge_ghost_release(struct challenge_ghosts *ghosts, struct session *session);
