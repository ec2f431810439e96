// A hub with a pretend network, clock and entropy.
#pragma once

#include <cjson/cJSON.h>

#include "common/rng.h"
#include "server/game/hub.h"

enum {
    STAGE_MAX_ACTORS = 1200
};

struct actor {
    struct link link;
    char name[32];
    bool is_connected;
    cJSON *inbox; // unread messages: objects, or strings when they came in text mode
    cJSON *board; // the latest message with this actor's own tiles
};

struct stage {
    struct hub *hub;
    int64_t now;
    struct rng rng;
    struct actor actors[STAGE_MAX_ACTORS];
    size_t count;
    struct job *jobs[JOBS_AT_ONCE]; // started, oldest first
    size_t job_count;
    bool is_solver_held; // otherwise jobs finish at the end of each step
};

struct stage *stage_create(uint64_t seed);
void stage_destroy(struct stage *stage);

// Adds one, not yet connected, if there is none of that name.
struct actor *stage_actor(struct stage *stage, const char *name);

void stage_connect(struct stage *stage, struct actor *actor);
void stage_drop(struct stage *stage, struct actor *actor);
void stage_send(struct stage *stage, struct actor *actor, const char *line);
void stage_wait(struct stage *stage, int64_t ms);

// Finishes the oldest job, of which there is one.
void stage_finish_job(struct stage *stage);

// Sends a shortest path for the actor's board, which must be small or easy.
void stage_solve(struct stage *stage, struct actor *actor);

// The oldest unread message, or NULL. The caller deletes it.
cJSON *actor_read(struct actor *actor);

// The board in a message with rows, cols and tiles. The caller frees it.
struct board *board_from_message(const cJSON *message);
