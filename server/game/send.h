// The hub's ways of speaking. A session with no link is passed over.
#pragma once

#include "common/short_text.h"
#include "server/game/hub.h"

struct call;

// The receivers of one event, gathered so that the host encodes it once.
struct audience {
    struct link **links;
    size_t count;
    size_t capacity;
};

void audience_add(struct hub *hub, const struct session *session);
// Sends to all who were added, and empties the audience.
void audience_send(struct hub *hub, const struct response *event, enum delivery delivery);
void audience_free(struct audience *audience);

void send_event(struct hub *hub, const struct session *session, struct response event);
// Adds the request's id. Always true, so that a handler can end with it.
bool send_reply(const struct call *call, struct response reply);

// The id of a request whose reply comes later, from another input.
struct owed_reply {
    struct request_id id; // its text is `id_text`, if it has one
    char id_text[ID_MAX_BYTES + 1];
};

// Makes the caller's link wait for the reply. `owed` must not move until then.
void send_defer(const struct call *call, struct owed_reply *owed);
// Ends the wait, and gives a call to reply to. It has no request, and no problem yet.
struct call send_take_up(struct hub *hub, struct session *session, const struct owed_reply *owed);
void send_owed(struct hub *hub, struct session *session, const struct owed_reply *owed,
               struct response reply);
