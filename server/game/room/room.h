// A named place to race, and who sits in it. This file only keeps the books: lifecycle.c decides
// when people come and go, and referee.c runs the races.
#pragma once

#include <sys/queue.h>

#include "server/game/player/session.h"
#include "server/game/records/updates.h"

// One session's place in one room.
struct seat {
    struct room *room;
    struct session *session;
    TAILQ_ENTRY(seat) in_room;
    struct entrant *entrant; // It is NULL unless the session is in the race under way.
    int64_t wins;
    bool has_namesake;
    bool is_chosen_host;
    bool is_watcher; // This is by choice, so it is false for someone who merely arrived late.
    bool is_scoreboard;
    bool is_ready;
    // A resume repeats the last results, since the first copy may have gone into a dead socket.
    bool is_due_results;
};

struct room {
    struct runtime *runtime;
    struct rooms *rooms;
    LIST_ENTRY(room) in_all;
    struct roll_entry in_roll;
    struct posting *posting; // public_rooms.c owns it. It is NULL unless strangers may find it.
    char *name;
    struct index_entry by_name;
    TAILQ_HEAD(, seat) seats; // They are in order of arrival.
    int racers;
    int watchers;
    int bots; // These are counted among the racers too.
    struct room_memory memory;
    struct seat *awaited_host; // After a restart, the host keeps the role for a while.
    struct alarm host_alarm;
    struct alarm merge_alarm; // reclaim.c sets this.
    // A ghost is a bot that replays a stored solve. While one is here, races are on its board.
    struct session *ghost;
    const struct result *ghost_result; // The ghost owns it.

    enum room_phase phase;
    struct race *race;                 // It is NULL while the room is waiting.
    struct alarm next_race_alarm;      // In a match, this rings after the look at the standings.
    struct race_outcome *last_outcome; // It is NULL until a race has ended.

    uint64_t address; // What it stores counts against this address, which is a recent host's.
    int64_t saved_unix_ms;
    bool is_stored;         // The store has a snapshot from which the room could be opened.
    bool is_saved_for_good; // The server is stopping, or another machine has the room now.

    int64_t progress_sent_at;
    struct alarm roster_alarm;
    struct rate roster_rate;
    struct rate start_rate;
    struct rate chat_rate;
    struct rate spare_chat_rate;
    struct rate solve_rate;
};

struct rooms {
    struct runtime *runtime;
    struct sessions *sessions;
    struct updates *updates;
    struct public_rooms *public_rooms;
    struct index by_name;
    LIST_HEAD(, room) all;
    struct roll roll; // These are the same rooms, for a listing that takes several turns.
    int count;
};

// Returns NULL when there is none.
struct room *room_find(const struct rooms *rooms, const char *name);
// Someone must sit down in it at once. With a NULL name, it gets a fresh code.
struct room *room_create(struct rooms *rooms, const char *name);
// The room is empty, and has no race.
void room_destroy(struct rooms *rooms, struct room *room);

// These three tell nobody. The last two are for a session that is not playing in a race.
void room_add(struct room *room, struct session *session, bool as_watcher);
void room_remove(struct session *session);
void room_set_role(struct seat *seat, bool as_watcher);

// Bots are always ready.
void room_clear_ready(struct room *room);

// Puts another session, which is in no room, in this seat.
void room_hand_over(struct seat *seat, struct session *heir);
// Gives a seat whatever claim to be host another has, which is about to go.
void room_inherit_claim(struct seat *seat, struct seat *other);
// The seat's session has arrived, come back, or shown its key. An owner who was not here is then
// the host again.
void room_note_return(struct seat *seat);

// Works out again who has a namesake. Call it when someone's name has changed.
void room_note_names(struct room *room);
// What people are shown for a session: its name, or its handle beside a namesake in its room.
const char *room_shown_name(const struct session *session);

// Among those who are connected, the host is whoever was handed the role, or else the owner, or
// else the first to have arrived. So the role passes on at a drop, and comes back with a return.
struct session *room_host(const struct room *room);
// With NULL, nobody has been handed the role.
void room_choose_host(struct room *room, const struct seat *chosen);
bool room_is_owner(const struct room *room, const struct session *session);
// Whether the player of this seated session is in the same room on another live connection.
bool room_is_seated_elsewhere(const struct session *session);

const struct deal *room_next_deal(const struct room *room);
bool room_has_chosen_board(const struct room *room);
int64_t room_limit_ms(const struct room *room);
// The time until a match's next countdown begins by itself, or 0 if it will not.
int64_t room_next_race_ms(const struct room *room);

// `except` may be NULL.
void room_broadcast(struct room *room, const struct response *event, enum delivery delivery,
                    const struct session *except);
// Tells of a solve that is no part of a race.
void room_announce(struct session *winner, struct response solved);

// Returns NULL for a session that is in no room.
static inline struct room *room_of(const struct session *session)
{
    return session->seat ? session->seat->room : NULL;
}

static inline bool room_has_people(const struct room *room)
{
    return room->racers + room->watchers > room->bots;
}
