// Changes to the results, and to the bests, tallies and entries that follow from them.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

STAILQ_HEAD(task_queue, store_task);

// In one transaction: all or none. A result that is there already is passed over.
bool writes_save(struct database *database, struct task_queue *saves);

// Within a transaction: a result from another machine.
void writes_copy(struct database *database, const struct result *result);

// Its row stays, emptied, so that the player's next attempt at that seed is still a repeat.
bool writes_remove(struct database *database, const char *id);
