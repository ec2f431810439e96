// All that a session needs in order to go on elsewhere or later: on another machine of a cluster,
// or after a restart. Its seat in a room does not travel with it.
#pragma once

#include "common/short_text.h"
#include "server/game/play/attempt_snapshot.h"
#include "server/game/player/player.h"

struct session;
struct sessions;

struct snapshot {
    // A snapshot for a restart is written to disk, so it holds no secret: `token` is only the
    // token's digest, and a guest who never claimed their key will start as a new guest.
    bool is_for_restart;
    char token[TOKEN_MAX_LENGTH + 1];
    struct digest player;
    char unclaimed_key[KEY_LENGTH + 1];

    char name[NAME_MAX_BYTES + 1]; // This is the player's, or empty.
    int64_t named_unix_ms;
    uint64_t address;

    char handle[NAME_MAX_BYTES + 1];
    bool is_lobby_muted;
    bool is_program;
    int64_t seq;
    int64_t start_seq;
    int64_t taken_unix_ms;
    // A cluster sets these two. The first is by a clock that all its machines share, or is 0. The
    // second is how long ago the snapshot was taken, and counts on the attempt's clock.
    int64_t taken_shared_ms;
    int64_t travel_ms;
    struct attempt_snapshot attempt;
};

// The server has a store. The caller needs snapshot_free().
struct snapshot snapshot_without_attempt(struct sessions *sessions, struct session *session);
struct snapshot snapshot_for_travel(struct sessions *sessions, struct session *session);
struct snapshot snapshot_for_restart(struct sessions *sessions, struct session *session);
void snapshot_free(struct snapshot *snapshot);

// The token that the session will be filed under.
struct short_text snapshot_filed_token(const struct snapshot *snapshot);

// Makes the session again, with no link, and with its handle not yet claimed. No other session has
// its token. An attempt that proves to be damaged is left out.
struct session *snapshot_restore(struct sessions *sessions, const struct snapshot *snapshot);
