// Tells challengers who has answered them. The store remembers what each has been told.
#pragma once

#include "server/game/records/saves.h"

// Asks the store for news, if the player is connected. `player` may be NULL.
void inbox_check(struct saves *saves, const struct player *player);
// Passes the store's answer on. News that finds nobody connected waits for the next visit.
void inbox_tell(struct saves *saves, const struct store_task *task);
