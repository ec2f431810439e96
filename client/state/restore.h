// Gives a game back to a server that has lost it, after a crash or a long cut.
#pragma once

#include "client/state/model.h"

// Call this once it is clear that the server has no board for us. It sends the game, or else gives
// the board up, and says in the feed what was lost.
void restore_begin(struct model *model, int64_t now);

// Follows the server's answer. True for a refusal, which needs no further handling.
bool restore_receive(struct model *model, const struct response *response, int64_t now);
