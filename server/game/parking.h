// Boards in progress, across a restart. Only a token's digest is kept, so the store holds nothing
// that would let a reader of it take a seat.
#pragma once

#include "server/game/hub.h"

// The restored session that this token belongs to, which is then filed under it; or NULL.
struct session *parking_claim(struct hub *hub, const char *token);
