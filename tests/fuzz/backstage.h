// The hub's slow work, done on demand on this thread: the plain solver, and records in memory.
#pragma once

#include "server/game/hub.h"
#include "server/store/writes.h"

struct backstage {
    struct job *jobs[JOBS_AT_ONCE]; // oldest first
    size_t job_count;
    struct task_queue tasks;
    struct database database; // opened for the first task, since that is slow
};

// The backstage must not be moved afterwards.
struct hub_services backstage_open(struct backstage *backstage);
void backstage_close(struct backstage *backstage);

// Each finishes the oldest, and is false if there is none.
bool backstage_finish_job(struct backstage *backstage, struct hub *hub, int64_t now);
bool backstage_finish_task(struct backstage *backstage, struct hub *hub, int64_t now);

struct solution backstage_solve(const struct board *board);
