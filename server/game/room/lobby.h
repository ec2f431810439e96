// Where connected players are when they are in no room. They hear of each other's solves, but only
// as many as a slow link can take.
#pragma once

#include <sys/queue.h>

#include "server/game/player/session.h"

enum {
    LOBBY_SOLVES_A_SECOND = 20,
    LOBBY_BOARD_BUCKETS = 4096,
};

struct lobby_member {
    struct session *session;
    LIST_ENTRY(lobby_member) in_lobby;
    LIST_ENTRY(lobby_member) on_board;
    bool is_on_board;
    int64_t solves_heard; // This includes those that it was told it had skipped.
    struct rate news_rate;
};

struct board_bucket {
    LIST_HEAD(, lobby_member) members;
    struct rate rate;
};

struct lobby {
    struct runtime *runtime;
    LIST_HEAD(, lobby_member) everyone;
    // A hash of the start board picks the bucket, so a solve finds its rivals without a full walk.
    struct board_bucket by_board[LOBBY_BOARD_BUCKETS];
    int64_t solves;
    // This ring holds the times when the latest announcements stop counting against the limit.
    int64_t slot_free_at[LOBBY_SOLVES_A_SECOND];
    size_t next_slot;
};

void lobby_enter(struct lobby *lobby, struct session *session);

// These three also take a session that is not in the lobby.
void lobby_leave(struct session *session);
void lobby_mute(struct lobby *lobby, struct session *session, bool is_muted);
void lobby_note_new_board(struct lobby *lobby, struct session *session);

void lobby_announce(struct lobby *lobby, struct session *winner, struct response solved);
// Tells of a solve on another machine.
void lobby_pass_on(struct lobby *lobby, struct response solved);
