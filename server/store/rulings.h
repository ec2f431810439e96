// The table of renames, bans and erasures. A rename or an erasure takes effect in two ways:
// sweeps.c applies it to what is stored already, and each later write checks it first. So an
// erasure's row is also its tombstone, which keeps out whatever another machine still has.
#pragma once

#include "server/game/records/ruling.h"
#include "server/store/database.h"

// How long a tombstone is kept depends on its weight. These numbers are stored.
enum ruling_weight {
    WEIGHT_NONE,     // A player's own erasure, which found no result.
    WEIGHT_RESULTS,  // A player's own erasure, which removed some.
    WEIGHT_OPERATOR, // This is kept for good.
};

// These two are for within a transaction. The first is for a ruling that was made here.
void rulings_save(struct database *database, const struct ruling *ruling);
// One that is no later than the ruling that is there is passed over.
void rulings_copy(struct database *database, const struct ruling *ruling);

// Returns false if there is none. `player` is a digest.
bool rulings_find(struct database *database, enum ruling_kind kind, const char *player,
                  struct ruling *ruling);
// Reads a column that holds a ruling. Returns false if it is damaged.
bool rulings_read(sqlite3_stmt *row, int column, struct ruling *ruling);

// Deletes the oldest tombstones of players' own erasures, if there are too many.
void rulings_trim(struct database *database);

// The number of the latest ruling, or 0.
int64_t rulings_last(struct database *database);
// Each of these gives the first ruling of its sort after number `*after`, and moves that on.
// The first is for what the game must know at its start.
bool rulings_next_in_force(struct database *database, int64_t *after, struct ruling *ruling);
bool rulings_next_copied(struct database *database, int64_t *after, struct ruling *ruling);
