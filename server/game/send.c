#include "server/game/send.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/game/session.h"
#include "server/game/world.h"

void audience_add(struct hub *hub, const struct session *session)
{
    struct audience *audience = &hub->audience;
    if (!session->link)
        return;
    if (audience->count == audience->capacity) {
        audience->capacity = audience->capacity ? audience->capacity * 2 : 16;
        audience->links =
            memory_resize(audience->links, audience->capacity * sizeof(struct link *));
    }
    audience->links[audience->count++] = session->link;
}

void audience_send(struct hub *hub, const struct response *event, enum delivery delivery)
{
    struct audience *audience = &hub->audience;
    if (audience->count > 0)
        hub->host.send(hub->host.context, audience->links, audience->count, event, delivery);
    audience->count = 0;
}

void audience_free(struct audience *audience)
{
    free(audience->links);
}

void send_event(struct hub *hub, const struct session *session, struct response event)
{
    if (session->link)
        hub->host.send(hub->host.context, &session->link, 1, &event, DELIVERY_EVENT);
}

bool send_reply(const struct call *call, struct response reply)
{
    const struct hub_host *host = &call->hub->host;
    reply.id = call->id;
    if (call->session->link)
        host->send(host->context, &call->session->link, 1, &reply, DELIVERY_REPLY);
    return true;
}

void send_defer(const struct call *call, struct owed_reply *owed)
{
    owed->id = call->id;
    if (call->id.text) {
        snprintf(owed->id_text, sizeof owed->id_text, "%s", call->id.text);
        owed->id.text = owed->id_text;
    }
    call->session->link->holds |= HOLD_FOR_REPLY;
}

struct call send_take_up(struct hub *hub, struct session *session, const struct owed_reply *owed)
{
    session->link->holds &= ~HOLD_FOR_REPLY;
    return (struct call){.hub = hub, .session = session, .id = owed->id};
}

void send_owed(struct hub *hub, struct session *session, const struct owed_reply *owed,
               struct response reply)
{
    struct call call = send_take_up(hub, session, owed);
    send_reply(&call, reply);
}
