// The players whom a room knows, by their keys: their wins, and whether they may come in.
#pragma once

#include "server/game/records/room_snapshot.h"

// Returns NULL for a stranger.
struct member *members_find(const struct room_memory *memory, const struct digest *player);
// Finds or adds the member. If the list is full, whoever has the fewest wins is forgotten.
struct member *members_enrol(struct room_memory *memory, const struct digest *player,
                             const char *name);
// Gives all that the room knows of a guest to the player that they have turned out to be.
void members_merge(struct room_memory *memory, const struct digest *guest,
                   const struct digest *player, const char *name);

// The oldest ban is lifted if the list is full.
void members_ban(struct room_memory *memory, struct ban ban);

bool members_is_banned(const struct room_memory *memory, const struct digest *player);

// Whether someone who has no seat may join. `player` is NULL for a guest with no key yet.
bool members_check_may_enter(const struct room_memory *memory, const struct digest *player,
                             uint64_t address, struct problem *problem);
