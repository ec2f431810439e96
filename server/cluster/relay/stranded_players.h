// Forwarded players who are cut off from their sessions. Each is attached again if the session can
// be found, and otherwise goes on in our lobby, from the fallback.
#pragma once

#include "server/cluster/relay/forwarded_players.h"

// Looks for each stranded player's peer at its new address, and gives up after a while. This node
// has all that was in the stream at `caught_up_at`.
void stranded_tend(struct forwarded_players *players, int64_t caught_up_at);

// The player's peer has stopped. Their room is joined again for them, once it can open elsewhere.
void stranded_await_room(struct forwarded_player *player);

// The session is not where it was. The player may have resumed it on another connection, and the
// fallback must not then become a second one, so Redis is asked first.
void stranded_seek_session(struct forwarded_player *player);

// Closes the connection if its session has been resumed on this node meanwhile.
bool stranded_close_if_resumed(struct forwarded_player *player);
