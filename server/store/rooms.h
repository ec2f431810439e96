// The table of rooms: the kept ones, and every room that was open at the last stop.
#pragma once

#include "server/game/hub.h"
#include "server/store/database.h"

// A snapshot that is older than the one that is there is passed over.
void rooms_save(struct database *database, const struct room_snapshot *snapshot);
// Applies a rename or an erasure to a stored room. `key` is from label_key().
void rooms_amend(struct database *database, const char *key, const struct ruling *ruling);

// Fills in the snapshot and the last outcome, or leaves them zeroed if there is no such room.
void rooms_find(struct database *database, struct room_task *room);
// Adds the snapshot as wire_add_room() wrote it, or nothing. `key` is from label_key().
void rooms_read_bytes(struct database *database, const char *key, struct buffer *out);
void rooms_count_kept(struct database *database, struct store_task *task);

// Gives the hub each room that had people in it at the last stop.
bool rooms_reopen_all(struct database *database, struct hub *hub, int64_t now);
