// Handlers for the requests that deal and move a board.
#pragma once

#include "server/game/world.h"

bool play_new(const struct call *call);
bool play_move(const struct call *call);
bool play_state(const struct call *call);
bool play_undo(const struct call *call);
bool play_restart(const struct call *call);

// The caller has a board that is still in play.
bool play_check_in_play(const struct call *call);

// After a win, the request for another board like it.
bool play_next_game(const struct session *session, struct request *request);
