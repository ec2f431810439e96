// A player is a key and its name. The store knows them by the key's digest, so they last from one
// visit to the next. Sessions with the same key share one struct player.
//
// A guest's key is drawn when it is first needed, and is handed over at their first `hello`. So
// what they solved before asking is theirs too.
#pragma once

#include <sys/queue.h>

#include "common/index.h"
#include "server/game/base/runtime.h"

enum {
    KEY_LENGTH = 26,
    // A script may open thousands of sessions with one key. A search for its other boards looks
    // through the newest few.
    SESSIONS_SEARCHED = 32,
};

struct player {
    struct digest id;
    char unclaimed_key[KEY_LENGTH + 1]; // This is empty once the player has their key.
    bool is_known;                      // The store has this key, or is about to.
    char *name;                         // The player owns it. It is NULL until they choose one.
    int64_t named_unix_ms;
    LIST_HEAD(, session) sessions;
    struct index_entry by_id;
};

// The players who have a session here.
struct players {
    struct index by_id;
};

// The server has a store.
struct digest player_id_of(const struct runtime *runtime, const char *key);

// Returns NULL when there is none.
struct player *player_find(const struct players *players, const struct digest *id);
// The caller gives what these two return to session_set_player().
struct player *player_with_id(struct players *players, struct digest id);
struct player *player_with_new_key(struct players *players, struct runtime *runtime);
// The player has no session left.
void player_destroy(struct players *players, struct player *player);

// Returns false if the player has their key already.
bool player_claim_key(struct player *player, char key[KEY_LENGTH + 1]);

// Names come from the player, the store and other machines, and the latest counts. An empty one is
// passed over.
void player_take_name(struct player *player, const char *name, int64_t named_unix_ms);
