// Sends results to the store, and tells players what became of them.
#pragma once

#include "server/game/player/session.h"
#include "server/game/records/updates.h"

struct saves {
    struct runtime *runtime;
    struct sessions *sessions;
    struct budget *budget;
    struct updates *updates;
    struct store_runner store;
    TAILQ_HEAD(, save) unsaved;
    struct shares shares;            // These count the bytes of the unsaved results.
    struct index held_by_drawn_seed; // This belongs to give_up.c.
    bool is_failing;
    bool is_closed; // The server is exiting, so the games that end now have not been given up.
};

// Results share the budget and the store of `updates`.
void saves_init(struct saves *saves, struct sessions *sessions, struct updates *updates);

// Whether this session's attempts are saved at all.
bool saves_are_kept_for(const struct saves *saves, const struct session *session);

// Saves one of the session's attempts as it stands.
void saves_add(struct saves *saves, struct session *session, struct attempt *attempt,
               struct result_id id);
// Saves the board that the session has just solved, under the id in its win.
void saves_add_win(struct saves *saves, struct session *session);
// Stores when the session's player first saw this board, if it is a contest that has no result yet.
// A daily puzzle or a challenge needs that at once. A chosen seed needs it only when it is left,
// since most get their result first. `attempt` may be NULL.
void saves_add_sight(struct saves *saves, const struct session *session,
                     const struct attempt *attempt);
// The session's player has been shown how someone solved this deal, which spends their first try.
void saves_add_watched(struct saves *saves, const struct session *session, const struct deal *deal);

void saves_finish(struct saves *saves, struct store_task *task);
void saves_set_failing(struct saves *saves, bool is_failing);
