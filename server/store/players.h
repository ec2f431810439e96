// The table of players: the keys that the server has met, and their names.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

// For a row of `results`, this is the name that its player goes by now.
#define NAME_NOW \
    "ifnull(nullif((SELECT player_name FROM players WHERE players.number = results.player), '')," \
    " results.name)"

// The player's number, or 0, which matches nobody, if the server has not met them.
int64_t players_number(struct database *database, const struct digest *player);

// Finds or adds a player who has a result, a race or a challenge, and who is therefore never
// forgotten. `name` is what they were called then, or NULL. It becomes their name if they have
// never set one.
int64_t players_keep(struct database *database, const struct digest *player, const char *name);

// Notes that the key was met, and takes its name unless a later one is there, or an erasure.
void players_save(struct database *database, const struct player_task *player);
// Fills in the task from its id.
void players_find(struct database *database, struct player_task *player);
// Fills in the task for the owner of this result, if there is such a result.
void players_find_by_result(struct database *database, const struct result_id *id,
                            struct player_task *player);

// Leaves `name` as it is if the player has none.
void players_read_name(struct database *database, const struct digest *player,
                       char name[NAME_MAX_BYTES + 1]);
