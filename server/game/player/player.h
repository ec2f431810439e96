// A player is whoever holds a key. The store knows them by the key's digest, so they last from one
// visit to the next. Sessions with the same key share one struct player.
//
// A guest's key is drawn when it is first needed, and is handed over at their first `hello`. So
// what they solved before asking is theirs too.
#pragma once

#include "common/index.h"
#include "server/game/base/runtime.h"

enum {
    KEY_LENGTH = 26
};

struct player {
    struct digest id;
    char unclaimed_key[KEY_LENGTH + 1]; // This is empty once the player has their key.
    int sessions;
    struct index_entry by_id;
};

// The players who have a session here.
struct players {
    struct index by_id;
};

// Each of these three counts one more session for the player that it returns.
struct player *player_with_id(struct players *players, struct digest id);
struct player *player_with_key(struct players *players, const struct runtime *runtime,
                               const char *key);
struct player *player_with_new_key(struct players *players, struct runtime *runtime);

// Counts one session fewer, and frees the player after the last. Allows NULL.
void player_release(struct players *players, struct player *player);

// Returns false if the player has their key already.
bool player_claim_key(struct player *player, char key[KEY_LENGTH + 1]);
