// The tables of finished races, and the head-to-head records that follow from them.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

// A race that is there already is passed over.
void races_save(struct database *database, const struct race_outcome *outcome);
// Applies a rename or an erasure to one stored race, as ruling_amend_race() would.
void races_amend(struct database *database, const char *id, const struct ruling *ruling);
// Fills in the outcome's `duel_wins`, if it was a duel.
void races_count_duel(struct database *database, struct race_outcome *outcome);

// Each returns NULL when there is none. The caller frees the outcome.
struct race_outcome *races_find(struct database *database, const char *id);
struct race_outcome *races_last_of_room(struct database *database, const struct result_id *room_id);

void races_read_page(struct database *database, struct store_task *task);
void races_read_rivals(struct database *database, struct store_task *task);
