// Getting our name, room and board from the server: at first as the flags ask, and after a lost
// session as they were before. reconnect.c, below this, only brings the session back.
#pragma once

#include "client/state/model.h"

// Sends our key and name, and then asks for our room or for a board.
void rejoin_new_session(struct model *model);

// Makes a room for boards like ours, and races a bot there.
void rejoin_race_bot(struct model *model);

// Adds the ghost of a kept solve to our room, or to a new one, and gets ready. False when we are
// offline.
bool rejoin_race_ghost(struct model *model, const char *result);

// Follows the room's messages, and sets the room up if we turn out to be its host.
void rejoin_receive(struct model *model, const struct response *response);

// If the message is `busy` in answer to rejoining our room, arranges another try and is true.
bool rejoin_retry_join(struct model *model, const struct response *response, int64_t now);

// Sends again what a drop may have swallowed.
void rejoin_resumed_session(struct model *model);

// Deals to a player who is in the lobby with nothing to play.
void rejoin_deal_if_boardless(struct model *model);

// Whether the error leaves us with neither a room nor a board.
bool rejoin_has_failed(const struct model *model, const struct response *error);
