// Boards in progress, across a restart. Only a token's digest is kept, so the store holds nothing
// that would let a reader of it take a seat.
#pragma once

#include "server/game/hub.h"

// The restored session that this token belongs to, which is then filed under it; or NULL.
struct session *parking_claim(struct hub *hub, const char *token);

// The session's attempt, in a form that parking_replay() can rebuild. It borrows from the attempt.
struct result parking_describe(struct hub *hub, struct session *session);
// `so_far` is sound. The attempt is unranked, and its clock takes up where it stopped.
struct attempt *parking_replay(struct hub *hub, const struct result *so_far);
