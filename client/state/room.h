// What we know of our room: who is there, the race under way, and the last results.
#pragma once

#include "common/arena.h"
#include "protocol/messages/response.h"

enum {
    ROOM_MAX_RIVALS = 10
};

struct rival {
    char player[NAME_MAX_BYTES + 1];
    struct board *board; // owned
    int64_t moves;
    int percent;
};

// A zeroed room is the lobby. Read freely.
struct room {
    struct room_response roster;     // in `roster_arena`
    struct results_response results; // in `results_arena`; no standings unless they are current
    struct arena roster_arena;
    struct arena results_arena;
    enum room_phase phase;                // racing only from `go` on, when there is a board to show
    int64_t go_at;                        // or 0 when it is not known
    struct rival rivals[ROOM_MAX_RIVALS]; // in order of arrival, so that each keeps its spot
    size_t rival_count;
    char placed[ROOM_MAX_RIVALS][NAME_MAX_BYTES + 1]; // the first to finish
};

// Leaves it as the lobby.
void room_clear(struct room *room);

// Takes what concerns the room from any message.
void room_receive(struct room *room, const struct response *response, int64_t now);

static inline bool room_is_joined(const struct room *room)
{
    return room->roster.room != NULL;
}

// NULL for one who is not listed.
const struct room_player *room_member(const struct room *room, const char *player);
bool room_is_hosted_by(const struct room *room, const char *player);
// "ghost", "bot", or "" for a person.
const char *room_bot_tag(const struct room *room, const char *player);
bool room_has_status(const struct room *room, const char *player, enum racer_status status);
// From 1, or 0 when none is known.
int room_place_of(const struct room *room, const char *player);
