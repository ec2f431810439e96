// The questions for the store, and who asked them. A session has one at most.
#pragma once

#include "server/game/player/session.h"
#include "server/game/records/store_task.h"

struct queries {
    struct sessions *sessions;
    struct store_runner store;
    struct shares shares;
};

// Asks on behalf of the session's player, and takes ownership of what the task holds. Refuses if
// there is no store, or if it is too busy.
bool queries_start(struct queries *queries, struct session *session, struct store_task *task,
                   struct problem *problem);
// The answer will be thrown away. Does nothing to a session that has no query.
void queries_cancel(struct session *session);

// Returns who asked, or NULL if the query was cancelled. The caller answers them, and then hands
// the task to queries_release().
struct session *queries_finish(struct store_task *task);
void queries_release(struct store_task *task);
