// Forwarded players who are cut off from their sessions. Each is attached again if the session can
// be found, and otherwise goes on in our lobby, from the fallback.
#pragma once

#include "server/cluster/relay/forwarded_players.h"

// Looks for each stranded player's peer at its new address, and gives up after a while.
void stranded_tend(struct forwarded_players *players);

// The session is not where it was. The player may have resumed it on another connection, and the
// fallback must not then become a second one, so Redis is asked first.
void stranded_seek_session(struct forwarded_player *player);

// Closes the connection if its session has been resumed on this node meanwhile.
bool stranded_close_if_resumed(struct forwarded_player *player);
