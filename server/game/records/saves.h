// Sends results to the store, and tells players what became of them.
#pragma once

#include "server/game/base/budget.h"
#include "server/game/player/session.h"
#include "server/game/records/store_task.h"

struct saves {
    struct runtime *runtime;
    struct sessions *sessions;
    struct budget *budget;
    struct store_runner store;
    TAILQ_HEAD(, save) unsaved;
    struct shares shares; // These count the bytes of the unsaved results.
    bool is_failing;
    bool is_closed; // The server is exiting, so the games that end now have not been given up.
};

void saves_init(struct saves *saves, struct sessions *sessions, struct budget *budget,
                struct store_runner store);

// Whether this session's attempts are saved at all.
bool saves_are_kept_for(const struct saves *saves, const struct session *session);

// Saves one of the session's attempts as it stands.
void saves_add(struct saves *saves, struct session *session, struct attempt *attempt,
               struct result_id id);
// Saves the board that the session has just solved, under the id in its win.
void saves_add_win(struct saves *saves, struct session *session);

void saves_finish(struct saves *saves, struct store_task *task);
void saves_set_failing(struct saves *saves, bool is_failing);
