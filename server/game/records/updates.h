// Writes names, rooms, races, challenges and first sights to the store, and asks it questions
// that no request has asked. Nobody waits for these.
//
// Each name or room has one write with the store at most. Changes that come meanwhile replace each
// other, so that however fast someone changes a thing, it costs one write at a time.
#pragma once

#include "server/game/base/budget.h"
#include "server/game/player/player.h"
#include "server/game/records/store_task.h"

struct updates {
    struct runtime *runtime;
    struct budget *budget;
    struct store_runner store;
    struct index by_subject;
    LIST_HEAD(, subject) all;
    struct shares shares; // These count the bytes that are yet to be written.
    bool is_stopping;
};

// These five do nothing on a server with no store. Each counts against an address.
// All but a room are left out once that address has used up its budget, and the first three then
// return false.
bool updates_save_player(struct updates *updates, const struct player *player, uint64_t address);
bool updates_save_race(struct updates *updates, const struct race_outcome *outcome,
                       uint64_t address);
bool updates_save_challenge(struct updates *updates, const struct challenge *challenge,
                            uint64_t address);
void updates_save_sight(struct updates *updates, struct sight_task sight, uint64_t address);
// Takes ownership of the snapshot.
void updates_save_room(struct updates *updates, struct room_snapshot snapshot, uint64_t address);

// Starts a query for a player. Its answer goes to updates_finish() in the end, as a write's does.
void updates_ask(struct updates *updates, struct store_task *task, const struct digest *asker,
                 uint64_t address);
void updates_mark_told(struct updates *updates, const struct digest *player, int64_t last_number,
                       uint64_t address);

// The latest snapshot of the room that may not be in the database yet, or NULL.
const struct room_snapshot *updates_unsaved_room(const struct updates *updates, const char *name);

void updates_finish(struct updates *updates, struct store_task *task);
// The server is stopping, so from now on no write waits for an earlier one.
void updates_stop(struct updates *updates);
