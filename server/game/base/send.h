// Sends messages to links. Each function passes over a NULL link, which is what a bot has, and
// anyone who is away.
#pragma once

#include "server/game/base/runtime.h"

void send_event(struct runtime *runtime, struct link *link, struct response event);
// Sends the winner their own copy of `solved`.
void send_own_solve(struct runtime *runtime, struct link *link, struct response solved);
void send_reply(struct runtime *runtime, struct link *link, const struct response *reply);

void audience_add(struct runtime *runtime, struct link *link);
// Sends to all who were added, and empties the audience.
void audience_send(struct runtime *runtime, const struct response *event, enum delivery delivery);
