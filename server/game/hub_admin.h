// The rest of the hub's door, for what an operator sees and does.
#pragma once

#include "server/game/base/roll.h"
#include "server/game/hub.h"

// ---- Listings. Each can be spread over many turns of the loop, with a bookmark that the caller
// keeps in place. A report borrows from the game until the hub's next input.

struct session_report {
    const char *handle;
    const char *name;
    const char *room;     // It is NULL in the lobby.
    struct digest player; // It is empty for a guest who has done nothing that needs a key.
    bool has_key;         // They have been given their key, or have shown one.
    struct link_address address;
    bool is_connected;
    bool is_racing;
};

struct room_report {
    const char *name;
    const char *host;
    enum room_phase phase;
    struct shape size;
    int people;
    int bots;
    bool is_kept;
    bool is_locked;
};

void hub_walk_sessions(struct hub *hub, struct roll_entry *bookmark);
void hub_walk_rooms(struct hub *hub, struct roll_entry *bookmark);
// Each returns false at the end of its walk.
bool hub_next_session(struct roll_entry *bookmark, struct session_report *report);
bool hub_next_room(struct roll_entry *bookmark, struct room_report *report);
// Gives a walk up. Does nothing to one that has ended, or to a zeroed bookmark.
void hub_end_walk(struct roll_entry *bookmark);

// ---- Announcing and draining.

void hub_announce(struct hub *hub, const char *text, int64_t now);

// From now on no race starts. Countdowns are called off, and everyone is told.
void hub_drain(struct hub *hub, int64_t now);

// The races in which a person is still playing.
struct race_count {
    int in_all;
    int attended; // In these, such a person is connected too.
};
struct race_count hub_count_races(const struct hub *hub);

// ---- Rulings. All of these need a server that has a store.

// A ruling needs an ID, so this draws a key for each guest with this handle or name who has none.
void hub_give_ids(struct hub *hub, const char *name);

// Starts a ruling of the operator's. A rename or a ban begins as a copy of the one in force.
struct ruling hub_draft_ruling(struct hub *hub, enum ruling_kind kind, const struct digest *player,
                               int64_t now);
// Adds a name to those that a rename replaces.
void hub_bar_name(const struct hub *hub, struct ruling *rename, const char *name);
// Carries out a ruling in the game. It is the caller who has it stored.
void hub_enforce(struct hub *hub, const struct ruling *ruling, int64_t now);

// How many rulings of a kind the hub holds.
int hub_count_rulings(const struct hub *hub, enum ruling_kind kind);
// These two return NULL when there is none. A ban is lent until the hub's next input.
const struct ruling *hub_find_ban(const struct hub *hub, const struct digest *player);
// Gives the ban that was made after `ban`, or with NULL the first.
const struct ruling *hub_next_ban(const struct hub *hub, const struct ruling *ban);
