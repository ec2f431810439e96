#include "server/game/base/send.h"

void send_event(struct runtime *runtime, struct link *link, struct response event)
{
    if (link)
        runtime->effects.send(runtime->effects.context, &link, 1, &event, DELIVERY_EVENT);
}

void send_own_solve(struct runtime *runtime, struct link *link, struct response solved)
{
    solved.as.solved.you = true;
    send_event(runtime, link, solved);
}

void send_reply(struct runtime *runtime, struct link *link, const struct response *reply)
{
    if (link)
        runtime->effects.send(runtime->effects.context, &link, 1, reply, DELIVERY_REPLY);
}

void audience_add(struct runtime *runtime, struct link *link)
{
    struct audience *audience = &runtime->audience;
    if (!link)
        return;
    if (audience->count == audience->capacity) {
        audience->capacity = audience->capacity ? audience->capacity * 2 : 16;
        audience->links =
            memory_resize(audience->links, audience->capacity * sizeof(struct link *));
    }
    audience->links[audience->count++] = link;
}

void audience_send(struct runtime *runtime, const struct response *event, enum delivery delivery)
{
    struct audience *audience = &runtime->audience;
    if (audience->count > 0)
        runtime->effects.send(runtime->effects.context, audience->links, audience->count, event,
                              delivery);
    audience->count = 0;
}
