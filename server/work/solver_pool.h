// Runs the hub's jobs on libuv's threads, at a low priority and against the clock.
#pragma once

#include <uv.h>

#include "server/game/hub.h"

struct solver_pool *solver_pool_create(uv_loop_t *loop);
struct job_runner solver_pool_runner(struct solver_pool *pool);
// Names the hub that finished jobs go back to.
void solver_pool_serve(struct solver_pool *pool, struct hub *hub);

// From now on every job ends at once.
void solver_pool_stop(struct solver_pool *pool);
// After the loop has ended.
void solver_pool_destroy(struct solver_pool *pool);
