// What follows the move that solves a board.
#pragma once

#include "server/game/hub_internal.h"

// The session has had its reply. This tells everyone, saves the result, and asks for par.
void winning_announce(struct hub *hub, struct session *session);
