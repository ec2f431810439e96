// Two hubs with a pretend network, clock and entropy, and one database in memory. Everyone starts
// on the first hub. The second is there for them to travel to, as in a cluster.
#pragma once

#include <cjson/cJSON.h>

#include "common/rng.h"
#include "server/net/endpoint.h"
#include "tests/support/memory_store.h"

enum {
    STAGE_MAX_ACTORS = 1200,
    STAGE_MACHINES = 2,
};

struct machine {
    struct stage *stage;
    struct hub *hub;
    struct memory_store store;
    struct job *jobs[JOBS_AT_ONCE]; // These have been started, and the oldest is first.
    size_t job_count;
};

struct actor {
    struct endpoint endpoint;
    struct machine *machine;
    char name[32];
    bool is_connected;
    cJSON *inbox; // Unread messages are objects, or strings if they came in text mode.
    cJSON *board; // This is the latest message with this actor's own tiles.
};

struct stage {
    struct machine machines[STAGE_MACHINES];
    struct database database;
    int64_t now;
    struct rng rng;
    struct actor actors[STAGE_MAX_ACTORS];
    size_t count;
    // Unless they are held, jobs and store tasks finish at the end of each step.
    bool is_solver_held;
    bool is_store_held;
};

struct stage *stage_create(uint64_t seed);
void stage_destroy(struct stage *stage);

// Adds one, not yet connected, if there is none of that name.
struct actor *stage_actor(struct stage *stage, const char *name);

void stage_connect(struct stage *stage, struct actor *actor);
void stage_drop(struct stage *stage, struct actor *actor);
void stage_send(struct stage *stage, struct actor *actor, const char *line);
void stage_wait(struct stage *stage, int64_t ms);

// Moves the actor's session to the other hub, through the bytes that nodes send each other.
void stage_travel(struct stage *stage, struct actor *actor);
// Drops everyone, and starts new hubs on the same database. In a crash, the old ones write nothing
// more.
void stage_restart(struct stage *stage, bool is_crash);

// Finishes the first hub's oldest job, of which there is one.
void stage_finish_job(struct stage *stage);
// Finishes all slow work that is not held.
void stage_settle(struct stage *stage);

// Sends a shortest path for the actor's board, which must be small or easy.
void stage_solve(struct stage *stage, struct actor *actor);
// Plays the same path as a person would, one move every tenth of a second.
void stage_play(struct stage *stage, struct actor *actor);
// Makes only the first move of that path.
void stage_step(struct stage *stage, struct actor *actor);

// The oldest unread message, or NULL. The caller deletes it.
cJSON *actor_read(struct actor *actor);

// The board in a message with rows, cols and tiles. The caller frees it.
struct board *board_from_message(const cJSON *message);
