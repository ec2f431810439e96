// A named place to race, and who sits in it. This file only keeps the books: lifecycle.c decides
// when people come and go, and referee.c runs the races.
#pragma once

#include <sys/queue.h>

#include "server/game/player/session.h"
#include "server/game/records/result.h"
#include "server/game/room/outcome.h"

enum {
    ROOM_MAX_WATCHERS = 1000
};

// One session's membership of one room.
struct seat {
    struct room *room;
    struct session *session;
    TAILQ_ENTRY(seat) in_room;
    struct entrant *entrant; // It is NULL unless the session is in the race under way.
    int64_t wins;
    bool is_watcher; // This is by choice, so it is false for someone who merely arrived late.
    bool is_ready;
    // A resume repeats the last results, since the first copy may have gone into a dead socket.
    bool is_due_results;
};

// What the host has chosen for the next race.
struct room_setup {
    struct deal deal; // The seed is empty unless the host chose one.
    bool is_easy;     // The shuffle follows the size.
    int64_t countdown_ms;
    int64_t limit_ms; // With 0, the limit follows the size.
};

struct room {
    struct runtime *runtime;
    char *name;
    struct index_entry by_name;
    TAILQ_HEAD(, seat) seats; // They are in order of arrival.
    int racers;
    int watchers;
    int bots; // These are counted among the racers too.
    struct room_setup setup;
    // A ghost is a bot that replays a stored solve. While one is here, races are on its board.
    struct session *ghost;
    const struct result *ghost_result; // The ghost owns it.

    enum room_phase phase;
    struct race *race;                 // It is NULL while the room is waiting.
    struct race_outcome *last_outcome; // It is NULL until a race has ended.

    int64_t progress_sent_at;
    struct alarm roster_alarm;
    struct rate roster_rate;
    struct rate start_rate;
    struct rate chat_rate;
    struct rate solve_rate;
};

struct rooms {
    struct runtime *runtime;
    struct index by_name;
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

// The host is the first to have arrived among those who are connected. So the role passes on at a
// drop, and comes back with a resume.
struct session *room_host(const struct room *room);
const struct deal *room_next_deal(const struct room *room);
bool room_has_chosen_board(const struct room *room);
int64_t room_limit_ms(const struct room *room);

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
