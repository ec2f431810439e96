// Where players sit by default, and hear of each other's solves without being drowned in them.
#pragma once

#include <sys/queue.h>

#include "server/game/hub.h"
#include "server/game/rate.h"

enum {
    LOBBY_SOLVES_A_SECOND = 20,
    LOBBY_BOARD_BUCKETS = 4096,
};

// A session's part. All zero but for `is_muted` while it is not in the lobby.
struct lobby_seat {
    LIST_ENTRY(session) in_lobby;
    LIST_ENTRY(session) on_board;
    bool is_present;
    bool is_on_board;
    bool is_muted;
    int64_t solves_heard; // or counted in a `skipped`
    struct rate text_rate;
};

LIST_HEAD(session_list, session);

struct board_bucket {
    struct session_list players;
    struct rate rate;
};

struct lobby {
    struct session_list everyone;
    // By a hash of the start board, so that a solve finds its rivals without a walk of everyone.
    struct board_bucket by_board[LOBBY_BOARD_BUCKETS];
    int64_t solves;
    // A ring: when each of the latest announcements to bystanders stops counting against the cap.
    int64_t slot_free_at[LOBBY_SOLVES_A_SECOND];
    size_t next_slot;
};

void lobby_enter(struct hub *hub, struct session *session);
void lobby_leave(struct session *session);
void lobby_mute(struct hub *hub, struct session *session, bool is_muted);

// To be called when the session has a new start board.
void lobby_note_board(struct hub *hub, struct session *session);

void lobby_announce(struct hub *hub, struct session *solver, struct response solved);
// For a solve on another machine. `start` may be NULL.
void lobby_pass_on(struct hub *hub, struct response solved, const struct board *start);
