// Deletes the results that count for nothing, and the challenges that closed with no answer, in
// small steps. The file is compacted afterwards, by overhaul.c.
#pragma once

#include "server/store/chore.h"
#include "server/store/database.h"

// Within a transaction, takes one step. Returns false once every result has been looked at.
bool prune_step(struct database *database, struct prune *prune);
