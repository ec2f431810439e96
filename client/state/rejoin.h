// Taking our place on the server, as the settings ask at first and as it was after a lost session.
#pragma once

#include "client/state/model.h"

// Gives the key, and takes the name and the room or a board, in a session that has none of them.
void rejoin_new_session(struct model *model);

// Makes a room for boards like ours, and races a bot there.
void rejoin_race_bot(struct model *model);

// Seats a kept solve in our room, or in a new one, and gets ready. False when we are offline.
bool rejoin_race_ghost(struct model *model, const char *result);

// Follows the room's messages, and sets the room up if we turn out to be its host.
void rejoin_receive(struct model *model, const struct response *response);

// Asks again for a room that we had, if the message is a `busy` to that. False for any other.
bool rejoin_retry_join(struct model *model, const struct response *response, int64_t now);

// Sends again what a drop may have swallowed.
void rejoin_resumed_session(struct model *model);

// Deals to a player who is in the lobby with nothing to play.
void rejoin_deal_if_boardless(struct model *model);

// Whether the error leaves us with neither a room nor a board.
bool rejoin_has_failed(const struct model *model, const struct response *error);
