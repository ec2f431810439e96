// A seat belongs to a key, so a new session with that key can take it over from an old one.
#pragma once

#include "server/game/hub_internal.h"

// Another seat of the session's key in this room, or NULL. Seats that are in the race come first.
struct seat *reclaim_find_seat(const struct session *session, const struct room *room,
                               bool is_connected);

// Gives `heir` the seat, with its board, its place in the race and its handle. The seat's old
// session ends. `reply_id` is that of the `join` to answer, or NULL to send the room as an event.
void reclaim_seat(struct hub *hub, struct session *heir, struct seat *seat,
                  const struct request_id *reply_id);

// Call this when the session has dropped or come back. If its key now has a dropped seat beside a
// connected one, they become one seat soon, unless the other comes back first, as after a reload.
void reclaim_watch(struct hub *hub, const struct session *session);

// Does the same at once, for a session that has just shown its key.
void reclaim_now(struct hub *hub, struct session *session);
