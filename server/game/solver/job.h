// A search that the hub wants done off the loop.
#pragma once

#include <stdatomic.h>

#include "common/solver/solver.h"

// The hub never starts more than this many.
enum {
    JOBS_AT_ONCE = 3
};

struct hub;

// The hub owns it, and lends it to the runner until hub_job_done().
struct job {
    struct board *board;
    enum solver_effort effort;
    atomic_bool is_cancelled; // nobody wants the answer now, but the job must still come back
    struct solution solution; // the runner's to fill in
};

struct job_runner {
    void *context;
    void (*start)(void *context, struct hub *hub, struct job *job);
};
