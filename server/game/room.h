// A named place to race, and who sits in it. A room lasts as long as someone does.
#pragma once

#include <sys/queue.h>

#include "common/alarm.h"
#include "common/deal.h"
#include "common/index.h"
#include "server/game/hub.h"
#include "server/game/rate.h"

enum {
    ROOM_MAX_RACERS = 100,
    ROOM_MAX_WATCHERS = 1000,
};

// A session's part. All zero while it is in no room.
struct seat {
    struct room *room;
    TAILQ_ENTRY(session) in_room;
    struct entrant *entrant; // NULL unless it is in the race under way
    int64_t wins;
    bool is_watcher; // by choice: a late arrival is not
    bool is_ready;
    bool is_due_results;   // on a resume: the first copy may have gone into a dead socket
    int lines_since_board; // in text mode
};

struct room_setup {
    struct deal deal; // its seed is empty unless the host chose one
    bool is_easy;     // the shuffle follows the size
    int64_t countdown_ms;
    int64_t limit_ms; // 0 to suit the size
};

struct room {
    char *name;
    struct index_entry by_name;
    TAILQ_HEAD(, session) members; // in order of arrival
    int racers;
    int watchers;
    int bots; // among the racers
    struct room_setup setup;
    struct session *ghost; // one of the bots, or NULL; while it is here, races are on its board

    enum room_phase phase;
    struct race *race; // owned; the one under way, or else the last, or NULL

    int64_t progress_sent_at;
    struct alarm roster_alarm;
    struct rate roster_rate;
    struct rate start_rate;
    struct rate chat_rate;
    struct rate solve_rate;
};

struct room *room_find(const struct hub *hub, const char *name);
// Someone must enter it at once. With a NULL name, it gets a fresh code.
struct room *room_create(struct hub *hub, const char *name);

// These two change the room without a word; the caller publishes the roster.
void room_enter(struct room *room, struct session *session, bool as_watcher);
void room_set_role(struct hub *hub, struct session *session, bool as_watcher);

// Takes the session out, also without a word. Someone else is still there.
void room_unseat(struct hub *hub, struct session *session);

// Moves the session to the lobby, if it is in a room, and tells all but `except` that it `how`
// ("left"). The room may be gone afterwards, and its bots with it.
void room_leave(struct hub *hub, struct session *session, const char *how,
                const struct session *except);

// Derived, not stored: the role passes on at a drop, and comes back with a resume.
struct session *room_host(const struct room *room);
const struct deal *room_next_deal(const struct room *room);
bool room_has_chosen_board(const struct room *room);
int64_t room_limit_ms(const struct room *room);

// `except` may be NULL.
void room_broadcast(struct hub *hub, struct room *room, const struct response *event,
                    const struct session *except);
// Passes over those in text mode.
void room_broadcast_to_programs(struct hub *hub, struct room *room, const struct response *event,
                                enum delivery delivery);
// For a solve that is no part of a race.
void room_announce(struct hub *hub, struct session *solver, struct response solved);
