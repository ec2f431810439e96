// The `room` message.
#pragma once

#include "server/game/room.h"
#include "server/game/world.h"

// The caller's room, or the lobby, as a reply. Always true.
bool roster_reply(const struct call *call, bool with_token);

// The same as an event for one session. `note` may be NULL.
void roster_send(struct hub *hub, const struct session *session, const char *note);

// These tell the room that it has changed. Without a note, text mode is passed over: people have
// seen that change in countdown, go, solved or results.

// Changes that come too quickly for the room's size are told later, as one. `except` may be NULL.
void roster_publish(struct hub *hub, struct room *room, const char *note,
                    const struct session *except);
// For a new phase, which cannot wait.
void roster_publish_now(struct hub *hub, struct room *room);
