#include "server/game/hub.h"

#include <stdlib.h>

#include "server/game/greeting.h"
#include "server/game/play.h"
#include "server/game/session.h"
#include "server/game/world.h"

static bool (*const handlers[REQUEST_TYPE_COUNT])(const struct call *) = {
    [REQUEST_NEW] = play_new,         [REQUEST_MOVE] = play_move,
    [REQUEST_STATE] = play_state,     [REQUEST_UNDO] = play_undo,
    [REQUEST_RESTART] = play_restart, [REQUEST_HELLO] = greeting_hello,
    [REQUEST_HELP] = greeting_help,   [REQUEST_PING] = greeting_ping,
    [REQUEST_QUIT] = greeting_quit,
};

struct hub *hub_create(const struct hub_host *host)
{
    struct hub *hub = memory_zeroed(sizeof *hub);
    hub->host = *host;
    return hub;
}

void hub_destroy(struct hub *hub)
{
    audience_free(&hub->audience);
    free(hub);
}

void hub_connect(struct hub *hub, struct link *link, int64_t now)
{
    hub->now = now;
    greeting_welcome(hub, session_create(hub, link));
}

void hub_request(struct hub *hub, struct link *link, const struct request *request, int64_t now)
{
    hub->now = now;
    struct problem problem;
    struct call call = {hub, link->session, request->id, &request->as, &problem};
    if (!handlers[request->type](&call))
        send_reply(&call, response_error(&problem, request->id));
}

void hub_blank_line(struct hub *hub, struct link *link, int64_t now)
{
    struct request next;
    if (link->text_mode && play_next_game(link->session, &next))
        hub_request(hub, link, &next, now);
}

void hub_disconnect(struct hub *hub, struct link *link, int64_t now)
{
    hub->now = now;
    if (link->session)
        session_destroy(hub, link->session);
}
