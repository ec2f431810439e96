// The requests that the store answers. Each makes its link wait for the reply.
#pragma once

#include "server/game/world.h"

// False in a build that has no store.
bool records_check_kept(const struct call *call);

// Like a handler: it replies and is true, or is false with the call's problem set.
typedef bool query_answer(const struct call *call, struct store_task *task);
// Starts the task for the caller's player.
bool records_ask(const struct call *call, struct store_task task, query_answer *answer);

bool records_top(const struct call *call);
bool records_stats(const struct call *call);
bool records_replay(const struct call *call);
bool records_ghost(const struct call *call);
bool records_export(const struct call *call);

// The session's link is going, so its answer will be thrown away.
void records_cancel(struct session *session);
void records_finish(struct hub *hub, struct store_task *task);
