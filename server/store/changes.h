// How players, races, rooms, sights, challenges and rulings are shared. A cluster walks the list of
// changes (change_list.h) to find what the other machines have yet to hear.
#pragma once

#include "common/varint.h"
#include "server/game/records/store_task.h"
#include "server/store/database.h"

// Carries out any write but that of a result or an erasure, and lists it.
void changes_write(struct database *database, struct store_task *task);

// Adds at most `limit` changes after number `after` to `out`, and returns the number of the last.
// Each is its kind, and then the thing as counted bytes.
int64_t changes_gather(struct database *database, int64_t after, int limit, struct buffer *out);
// Adds one room in the same form.
void changes_add_room(struct buffer *out, const struct room_snapshot *room);

// Within a transaction, takes in what another machine has gathered.
void changes_copy(struct database *database, struct varint_reader changes);

// The number of the last change that was made before this time, or 0.
int64_t changes_last_before(struct database *database, int64_t unix_ms);
