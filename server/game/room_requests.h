// Handlers for the requests about rooms and races.
#pragma once

#include "server/game/world.h"

bool room_request_join(const struct call *call);
bool room_request_room(const struct call *call);
bool room_request_ready(const struct call *call);
bool room_request_say(const struct call *call);
bool room_request_forfeit(const struct call *call);
bool room_request_leave(const struct call *call);
bool room_request_setup(const struct call *call);
bool room_request_start(const struct call *call);
bool room_request_kick(const struct call *call);
bool room_request_bot(const struct call *call);

// The second half of `ghost`, once the store has found the result. It is only borrowed.
bool room_request_ghost(const struct call *call, const struct result *result);
