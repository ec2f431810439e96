// Erases a player from the game as it stands: their sessions, seats and ghosts, and all that rooms
// remember of them. The store erases the rest.
#pragma once

#include "server/game/hub_internal.h"

// Each connected session of the player becomes a guest, and all but `asker` are told. `asker` may
// be NULL.
void erasure_enforce(struct hub *hub, const struct ruling *erasure, const struct session *asker);

// Makes a connected session a guest in the lobby, with no key, name or board.
void erasure_make_guest(struct hub *hub, struct session *session);

// The message borrows from the session.
struct response erasure_message(const struct session *session, bool is_by_operator);
