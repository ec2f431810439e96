// The database and the cluster both hold a snapshot's player and attempt in the fields of a result,
// so that one table (result_fields.c) serves both. Each adds the snapshot's other fields itself.
#pragma once

#include "server/game/player/snapshot.h"
#include "server/game/records/result.h"

// The result borrows the snapshot's board and history.
struct result snapshot_to_fields(const struct snapshot *snapshot);

// The snapshot takes ownership of the result's board and history.
struct snapshot snapshot_from_fields(struct result fields);
