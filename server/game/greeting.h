// Arriving, leaving, and the requests that need no board.
#pragma once

#include "server/game/world.h"

void greeting_welcome(struct hub *hub, const struct session *session);

bool greeting_hello(const struct call *call);
bool greeting_help(const struct call *call);
bool greeting_ping(const struct call *call);
bool greeting_quit(const struct call *call);
