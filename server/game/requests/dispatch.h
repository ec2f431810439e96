// Gives each request to its handler, and turns a refusal into an `error` reply.
#pragma once

#include "server/game/hub_internal.h"

// Stops the program if a request has no handler.
void dispatch_check_table(void);

// This is the one way in for requests, whether they are people's or bots'.
void dispatch_request(struct hub *hub, struct session *session, const struct request *request);

// Each of these brings the reply that a session is owed.
void dispatch_search(struct hub *hub, const struct search *search);
void dispatch_query(struct hub *hub, struct session *session, struct store_task *task);
