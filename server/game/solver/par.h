// Par tells someone who has solved a board how few moves would have done.
#pragma once

#include "server/game/solver/solver_queue.h"

enum {
    PARS_KEPT = 64
};

struct par {
    struct board *start; // The par owns it. It is NULL in a slot that has not been used.
    int64_t moves;
    bool is_optimal;
};

// The latest few are kept, since friends and racers solve the same board.
struct pars {
    struct runtime *runtime;
    struct solver_queue *solver;
    bool is_offered;
    struct par kept[PARS_KEPT];
    size_t next_slot;
};

void pars_free(struct pars *pars);

// Returns NULL if the board's par is not among those kept.
struct par *par_find(struct pars *pars, const struct board *start);
// Keeps the par that a finished job has found.
struct par *par_remember(struct pars *pars, const struct job *job);

// The session has just solved its board. A bot gets no par, and nobody does if the solver is too
// busy.
void par_request(struct pars *pars, struct session *session);
void par_take_answer(struct pars *pars, const struct search *search);
