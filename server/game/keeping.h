// Sends outcomes to the store, and tells players what became of them.
#pragma once

#include <sys/queue.h>

#include "server/game/hub.h"

struct keeping {
    TAILQ_HEAD(, save) unsaved;
    size_t bytes; // that they hold
    bool is_failing;
};

// False when the session's solve will not be kept.
bool keeping_name_result(struct hub *hub, const struct session *session, struct result_id *id);
void keeping_save(struct hub *hub, struct session *session, struct result_id id);

// Files the session's attempt as one that cannot rank any more, if it was begun and has a seed.
// That is a DNF in the averages, and makes any other attempt at the seed a repeat.
void keeping_give_up(struct hub *hub, struct session *session);

// The session's attempt as it stands. It borrows the attempt's board and record.
struct result keeping_describe(struct hub *hub, struct session *session);

void keeping_finish(struct hub *hub, struct store_task *task);
