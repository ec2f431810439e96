// The hub's slow work, done on demand on this thread: the plain solver, and records in memory.
#pragma once

#include "tests/support/memory_store.h"

struct backstage {
    struct job *jobs[JOBS_AT_ONCE]; // oldest first
    size_t job_count;
    struct memory_store store;
    struct database database;
};

// The backstage must not be moved afterwards.
struct hub_services backstage_open(struct backstage *backstage);
void backstage_close(struct backstage *backstage);

// Finishes the oldest, or returns false if there is none.
bool backstage_finish_job(struct backstage *backstage, struct hub *hub, int64_t now);

struct solution backstage_solve(const struct board *board);
