// A ruling is a lasting decision about one player: a rename, a ban or an erasure. It is plain data,
// which is stored and travels to every machine. Of two rulings of a kind on a player, the later
// counts.
#pragma once

#include "server/game/records/room_snapshot.h"

// These numbers are stored and sent.
enum ruling_kind {
    RULING_RENAME,
    RULING_BAN,
    RULING_ERASURE,
    RULING_KIND_COUNT,
};

enum {
    RULING_MAX_BARRED_NAMES = 8,
    RULING_MAX_ADDRESSES = 4,
};

// What is left in a race's standings of someone who has been erased.
#define ERASED_NAME "(erased)"

struct ruling {
    enum ruling_kind kind;
    struct digest player;
    int64_t unix_ms;     // A rename or an erasure covers all that was made up to this time.
    bool is_by_operator; // Only an erasure can be the player's own.
    // A rename has the new name. A ban has the name at the time, for the operator's list.
    char name[NAME_MAX_BYTES + 1];
    // A rename has the digests of the names that it has replaced, the latest first.
    struct digest barred_names[RULING_MAX_BARRED_NAMES];
    // The rest is for a ban.
    struct link_address addresses[RULING_MAX_ADDRESSES];
    bool is_lifted;
};

// Whether the result or race with this id was made by the time of the ruling.
bool ruling_covers(const struct ruling *ruling, const struct result_id *id);

// These apply a rename or an erasure. Each returns false if it found nothing of that player.
bool ruling_amend_racer(const struct ruling *ruling, struct racer_outcome *racer);
bool ruling_amend_race(const struct ruling *ruling, struct race_outcome *race);
// A room whose owner is erased is no longer kept. The room's own bans stay.
bool ruling_amend_memory(const struct ruling *ruling, struct room_memory *memory);
bool ruling_amend_room(const struct ruling *ruling, struct room_snapshot *room);
