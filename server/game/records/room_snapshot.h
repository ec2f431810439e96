// A room as plain data, from which it can be opened again: after it has been empty, after a
// restart, or on another machine.
#pragma once

#include "common/solver/solver.h"
#include "server/game/records/match.h"

enum {
    ROOM_MAX_WATCHERS = 1000,
    ROOM_MAX_MEMBERS = 200,
    ROOM_MAX_BANS = 100,
};

// What the host has chosen for the next race.
struct room_setup {
    struct deal deal; // The seed is empty unless the host chose one.
    bool is_easy;     // The shuffle follows the size.
    int64_t countdown_ms;
    int64_t limit_ms; // With 0, the limit follows the size.
    enum measure score;
    struct match_format format;
};

// A player whom the room knows, whether or not they are in it now.
struct member {
    struct digest player;
    char name[NAME_MAX_BYTES + 1];
    int64_t wins;
    bool is_kicked; // They keep their wins, but a lock keeps them out.
};

struct ban {
    struct digest player;
    uint64_t address;
};

// All that a room remembers, apart from who is in it. It owns its lists.
struct room_memory {
    struct result_id id; // A later room of the same name has another id, and so other races.
    struct room_setup setup;
    struct digest owner; // It is empty unless the room is kept.
    int64_t kept_until_unix_ms;
    bool is_locked;
    bool is_public;
    bool is_last_race_void;
    struct digest last_winner; // They keep their win even if the race proves void.
    struct member *members;
    int member_count;
    struct ban *bans;
    int ban_count;
    struct match match;
};

struct seat_snapshot {
    struct digest token; // This is the token's digest. It is empty for a bot.
    struct digest player;
    bool is_guest; // They never took their key, so they come back as a new player.
    char handle[NAME_MAX_BYTES + 1];
    char name[NAME_MAX_BYTES + 1];
    uint64_t address;
    int64_t seq;
    int64_t wins;
    bool is_watcher;
    bool is_scoreboard;
    bool is_chosen_host;
    bool was_host;
    bool is_due_results;
    // The rest is for a bot.
    bool is_ghost;
    int64_t moves_in_1000_seconds;
    enum solver_effort effort;
};

struct room_snapshot {
    char name[ROOM_NAME_MAX_BYTES + 1];
    int64_t taken_unix_ms; // Of two snapshots of a room, the later one counts.
    // After this time it is forgotten. One that `has_ended` serves only to replace an older one.
    int64_t expires_unix_ms;
    bool has_ended;
    struct room_memory memory;
    // The snapshot owns these two. They are filled in only when the server stops.
    struct seat_snapshot *seats;
    int seat_count;
    struct result ghost_result;
};

struct room_memory room_memory_clone(const struct room_memory *memory);
void room_memory_free(struct room_memory *memory);

void room_snapshot_free(struct room_snapshot *snapshot);

static inline bool room_memory_is_kept(const struct room_memory *memory)
{
    return memory->owner.text[0] != '\0';
}

// Whether the room outlasts being empty, or a crash.
static inline bool room_memory_is_stored(const struct room_memory *memory)
{
    return room_memory_is_kept(memory) || match_is_under_way(&memory->match);
}
