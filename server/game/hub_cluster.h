// The rest of the hub's door, which only a cluster uses.
#pragma once

#include "server/game/base/observer.h"
#include "server/game/hub.h"

// Installs the observer, and puts `effects` in place of the hub's own, which it returns.
struct effects hub_join_cluster(struct hub *hub, struct observer observer, struct effects effects);

void hub_hear_solve(struct hub *hub, const struct response *solved, int64_t now);
void hub_hear_race(struct hub *hub, const char *machine, const struct race_news *news, int64_t now);
// Tells the observer again of each race that is under way here.
void hub_repeat_races(struct hub *hub, int64_t now);
// Call this on asking the other machines to repeat theirs. Those that do not come are forgotten.
void hub_doubt_races_elsewhere(struct hub *hub, int64_t now);

// Sends everyone in the room to the lobby, since another machine has it now.
void hub_close_room(struct hub *hub, const char *key, int64_t now);

// Whether this token would resume a session here. Unless `link` is NULL, it is set to that
// session's link, which may be NULL.
bool hub_claim_token(struct hub *hub, const char *token, struct link **link);
// Ends this token's session, if it is here, since another machine has it now.
void hub_end_session(struct hub *hub, const char *token, int64_t now);
// Shows the token of every session but the bots, and those from before a restart.
void hub_visit_tokens(const struct hub *hub, void (*visit)(void *context, const char *token),
                      void *context);
