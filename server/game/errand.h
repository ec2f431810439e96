// The queue in front of the solver: who asked, for what, and who goes first.
#pragma once

#include <sys/queue.h>

#include "common/alarm.h"
#include "server/game/rate.h"
#include "server/game/send.h"
#include "server/game/solver/job.h"

// In order of urgency.
enum errand_kind {
    ERRAND_HINT,
    ERRAND_BOT,
    ERRAND_SOLVE,
    ERRAND_PAR,
    ERRAND_KIND_COUNT
};

struct errand;
// The errand has been taken from its session, and is freed afterwards.
typedef void errand_done(struct hub *hub, struct session *session, const struct errand *errand);

struct errand {
    struct job job;
    enum errand_kind kind;
    struct session *session; // NULL once cancelled
    errand_done *done;
    bool is_running;
    TAILQ_ENTRY(errand) in_queue;
    struct owed_reply owed; // for a hint or a solve
};

struct errands {
    TAILQ_HEAD(, errand) queues[ERRAND_KIND_COUNT];
    int queued[ERRAND_KIND_COUNT];
    int running[ERRAND_KIND_COUNT];
    struct rate par_rate;
    struct alarm par_alarm;
};

void errands_init(struct errands *errands);

// Copies the board, and takes the place of the session's errand before. NULL when the queue is
// full.
struct errand *errand_begin(struct hub *hub, struct session *session, enum errand_kind kind,
                            const struct board *board, enum solver_effort effort,
                            errand_done *done);

// Does nothing to a session that has no errand.
void errand_cancel(struct hub *hub, struct session *session);
void errand_finish(struct hub *hub, struct job *job);
