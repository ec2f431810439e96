// Hints and solutions.
#pragma once

#include "server/game/world.h"

bool advice_hint(const struct call *call);
bool advice_solve(const struct call *call);

// The session's board is about to be replaced: drops its errand, and answers a request that waits.
void advice_interrupt(struct hub *hub, struct session *session);
