// Sessions whose link has gone, kept for a while so that a token can bring them back.
#pragma once

#include <sys/queue.h>

#include "common/alarm.h"
#include "server/game/hub.h"

enum {
    ABSENCE_MS = 5 * 60 * 1000,
    MAX_ABSENTEES = 10000,
};

struct call;
TAILQ_HEAD(session_queue, session);

// A session's part.
struct absence {
    struct session_queue *queue; // NULL while it is present
    TAILQ_ENTRY(session) in_queue;
    struct alarm expiry; // not set, once it has passed, while a race holds the seat
};

// Oldest first. Apart, so that those in a race are the last to be pushed out.
struct absentees {
    struct session_queue racers;
    struct session_queue others;
    int count;
};

void absence_init(struct absentees *absentees);

// The session's link has gone. It is kept only if it has a board or a room to come back to.
void absence_begin(struct hub *hub, struct session *session);
// Takes the session off the books, if it is on them.
void absence_end(struct hub *hub, struct session *session);
void absence_end_all(struct hub *hub);

// The session's race no longer holds its seat.
void absence_release_seat(struct hub *hub, struct session *session);

// The session that a token, as typed, would resume; or NULL.
struct session *absence_find(struct hub *hub, const char *token);

// The handler for `resume`.
bool absence_resume(const struct call *call);
