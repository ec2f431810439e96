// Tells a solver how few moves would have done.
#pragma once

#include "server/game/hub.h"

enum {
    PARS_KEPT = 64
};

struct par {
    struct board *start; // owned; NULL in a slot not yet used
    int64_t moves;
    bool is_optimal;
};

// The latest few, since friends and racers solve the same board. A zeroed cache is empty.
struct par_cache {
    struct par pars[PARS_KEPT];
    size_t next;
};

void par_cache_free(struct par_cache *cache);

// The session has just solved its board. When the solver is busy, there is no par.
void par_offer(struct hub *hub, struct session *session);
