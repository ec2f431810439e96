// What we know of our room: who is there, the race under way, the last results and the match.
#pragma once

#include "client/state/panel.h"
#include "common/arena.h"
#include "common/short_text.h"
#include "protocol/messages/response.h"

enum {
    ROOM_MAX_RIVALS = 10
};

struct rival_board {
    char player[NAME_MAX_BYTES + 1];
    struct board *board; // owned
    int64_t moves;
    int percent;
    int stage; // from 1, or 0 outside a series
    int stages;
    bool is_challenger; // A challenge's ghost is in no roster, so it brings the rest itself.
    int64_t look_ms;
    struct maybe_int finished_ms;
};

// Replaces what it held. `size` is for a racer who gives none. The board is NULL if it is bad.
void rival_board_fill(struct rival_board *rival, const struct progress_player *racer,
                      struct shape size);

// A zeroed room is the lobby. Read freely.
struct room {
    struct room_response roster;     // in `roster_arena`
    struct results_response results; // in `results_arena`; no standings unless they are current
    struct match_response match;     // in `match_arena`; zeroed unless it is the roster's match
    struct arena roster_arena;
    struct arena match_arena;
    struct arena results_arena;
    enum room_phase phase; // racing only from `go` on, when there is a board to show
    int64_t go_at;         // or 0 when it is not known
    int64_t next_at;       // when a match's next countdown begins by itself, or 0
    int64_t bot_offer_at;  // when to offer a bot to one who came to race anyone, or 0
    struct rival_board rivals[ROOM_MAX_RIVALS]; // in order of arrival, so that each keeps its spot
    size_t rival_count;
    char placed[ROOM_MAX_RIVALS][NAME_MAX_BYTES + 1]; // the first to finish
    struct short_text head_to_head;                   // It goes with the results, and may be empty.
    struct panel table;                               // shown between races
};

// Leaves it as the lobby.
void room_clear(struct room *room);

// Takes a `room` message.
void room_take_roster(struct room *room, const struct response *response, int64_t now);
// Takes what concerns the race from any other message.
void room_receive(struct room *room, const struct response *response, int64_t now);

static inline bool room_is_joined(const struct room *room)
{
    return room->roster.room != NULL;
}

// Whether a new roster differs from ours in who is ready, and not in who is there or in what role.
bool room_changes_only_readiness(const struct room *room, const struct room_response *roster);

// NULL for one who is not listed.
const struct room_player *room_member(const struct room *room, const char *player);
// What to show for a handle.
const char *room_name_of(const struct room *room, const char *player);
bool room_is_hosted_by(const struct room *room, const char *player);
// "ghost" or "bot"; "" for a person, and for one who is not listed.
const char *room_bot_tag(const struct room *room, const char *player);
// "lag 20 ms" after the prefix, or nothing if their lag is not known.
struct short_text room_describe_lag(const struct room *room, const char *prefix,
                                    const char *player);
bool room_has_status(const struct room *room, const char *player, enum racer_status status);
static inline bool room_is_in_match(const struct room *room)
{
    return room->roster.match && !room->match.over;
}

// "race 2 of 5" after the prefix, for the race that is on or is next. Nothing without a match.
struct short_text room_describe_race(const struct room *room, const char *prefix);
// All the wins of its people, here or not.
int64_t room_count_wins(const struct room *room);
void room_note_place(struct room *room, const char *player, int64_t place);
// From 1, or 0 when none is known.
int room_place_of(const struct room *room, const char *player);
