// A race, from the countdown to the results.
//
// Calls from a handler change state and say nothing. The events of a new phase come from the
// race's alarm, so they always follow the reply to the request that caused them.
#pragma once

#include "server/game/room.h"

struct entrant {
    struct session *session; // NULL once they have left the room, or the race is over
    bool is_bot;
    enum racer_status status;
    int64_t place;
    // Owned copies, since one who is done may deal another board, or leave.
    char *name;          // once `session` is NULL
    struct board *board; // once they are no longer playing, as are the next two
    int64_t moves;
    int64_t elapsed_ms;
    int64_t wins; // once `session` is NULL
};

struct race {
    struct room *room;
    struct live_board *live; // from GO to the end
    struct deal deal;    // the seed is not drawn until GO, so there is nothing to leak before it
    struct board *start; // NULL until GO, unless it is a ghost's
    bool has_chosen_seed;
    bool was_forced;   // by the host, who may race alone
    bool is_announced; // by `countdown`
    int64_t go_at;
    int64_t ends_at;
    struct alarm alarm;

    struct alarm progress_alarm;

    int playing;
    int finished;
    int count;
    struct entrant entrants[];
};

// True from the countdown until this session finishes or gives up.
bool race_is_playing(const struct session *session);

// Counts down with every connected racer. False if there is none.
bool race_force_start(struct hub *hub, struct room *room);

// After any change of who is there or ready: starts, calls off or ends the race, as is due.
void race_review(struct hub *hub, struct room *room);

// A forfeit; or, during the countdown, a withdrawal. Does nothing to one who is not playing.
void race_give_up(struct hub *hub, struct session *session);
// The same for one who leaves the room. The standings keep their name.
void race_forget(struct hub *hub, struct session *session);

// The session has solved its race board, and has had its reply.
void race_finish(struct hub *hub, struct session *session, struct response solved);

// Shows a newcomer, or one who is back, how things stand.
void race_catch_up(struct hub *hub, struct session *session);

void race_discard(struct hub *hub, struct room *room);
