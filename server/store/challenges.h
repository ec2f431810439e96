// The challenges themselves. entries.h has their tables. All that writes here is for within a
// transaction.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

// One that is there already is passed over. One that was made here is listed as a change.
void challenges_save(struct database *database, const struct challenge *challenge, bool is_copied);

// Returns false if there is none, or if it is damaged.
bool challenges_find(struct database *database, const char *code, struct challenge *challenge);
// Finds one as the task's asker sees it, and returns what has become of their try. A challenge is
// not found until the solve that it was made from is here too, since that may hold its board.
struct first_try challenges_look_up(struct database *database, const struct store_task *task,
                                    const char *code, struct found_challenge *found);
// Finds an open challenge that was made from the solve or dealt its board. It prefers one at which
// the asker's try is not over.
struct found_challenge challenges_find_open(struct database *database,
                                            const struct store_task *task,
                                            const struct result *solve);
int64_t challenges_count_open(struct database *database, const struct store_task *task);
void challenges_read_list(struct database *database, struct store_task *task);

// Deletes those that the player made at this time, if the erasure covers them. Returns whether it
// did. Their answers are left for entries_erase_orphan().
bool challenges_erase(struct database *database, int64_t player, const char *made_ms,
                      const struct ruling *erasure);
// Deletes a few that closed before this time with no answer. Returns false if there were none.
bool challenges_prune_some(struct database *database, int64_t before_unix_ms);
// Takes a result that is being removed out of every table, and closes what was made from it.
void challenges_withdraw(struct database *database, const char *result);
