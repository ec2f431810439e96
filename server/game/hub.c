#include "server/game/hub.h"

#include <stdlib.h>

#include "server/game/advice.h"
#include "server/game/greeting.h"
#include "server/game/play.h"
#include "server/game/records.h"
#include "server/game/room_requests.h"
#include "server/game/session.h"
#include "server/game/world.h"

// clang-format off
static bool (*const handlers[REQUEST_TYPE_COUNT])(const struct call *) = {
    [REQUEST_NEW] = play_new,
    [REQUEST_MOVE] = play_move,
    [REQUEST_STATE] = play_state,
    [REQUEST_UNDO] = play_undo,
    [REQUEST_RESTART] = play_restart,
    [REQUEST_HINT] = advice_hint,
    [REQUEST_SOLVE] = advice_solve,
    [REQUEST_JOIN] = room_request_join,
    [REQUEST_ROOM] = room_request_room,
    [REQUEST_READY] = room_request_ready,
    [REQUEST_SAY] = room_request_say,
    [REQUEST_FORFEIT] = room_request_forfeit,
    [REQUEST_LEAVE] = room_request_leave,
    [REQUEST_SETUP] = room_request_setup,
    [REQUEST_START] = room_request_start,
    [REQUEST_KICK] = room_request_kick,
    [REQUEST_BOT] = room_request_bot,
    [REQUEST_GHOST] = records_ghost,
    [REQUEST_TOP] = records_top,
    [REQUEST_STATS] = records_stats,
    [REQUEST_REPLAY] = records_replay,
    [REQUEST_EXPORT] = records_export,
    [REQUEST_RESUME] = absence_resume,
    [REQUEST_HELLO] = greeting_hello,
    [REQUEST_HELP] = greeting_help,
    [REQUEST_PING] = greeting_ping,
    [REQUEST_QUIT] = greeting_quit,
};
// clang-format on

struct hub *hub_create(const struct hub_host *host, const struct hub_services *services)
{
    for (size_t i = 0; i < REQUEST_TYPE_COUNT; i++)
        if (!handlers[i])
            abort();

    struct hub *hub = memory_zeroed(sizeof *hub);
    hub->host = *host;
    hub->services = *services;
    TAILQ_INIT(&hub->keeping.unsaved);
    TAILQ_INIT(&hub->bots_by_age);
    errands_init(&hub->errands);
    absence_init(&hub->absentees);
    return hub;
}

void hub_destroy(struct hub *hub)
{
    hub->services.store.start = NULL; // the games that end here are not given up
    absence_end_all(hub);
    live_boards_forget_elsewhere(hub);
    par_cache_free(&hub->pars);
    alarms_free(&hub->alarms);
    audience_free(&hub->audience);
    free(hub);
}

bool hub_is_awaited(const struct link *link)
{
    return link->session && link->session->seat.room;
}

int64_t hub_deadline(const struct hub *hub)
{
    return alarms_next(&hub->alarms);
}

void hub_tick(struct hub *hub, int64_t now)
{
    hub->now = now;
    while (alarms_next(&hub->alarms) <= now)
        alarms_ring_next(&hub->alarms);
}

void hub_connect(struct hub *hub, struct link *link, int64_t now)
{
    hub_tick(hub, now);
    greeting_welcome(hub, session_create(hub, link));
}

void hub_dispatch(struct hub *hub, struct session *session, const struct request *request)
{
    struct problem problem;
    struct call call = {hub, session, request->id, &request->as, &problem};
    if (!handlers[request->type](&call))
        send_reply(&call, response_error(&problem, request->id));
}

// The first tick keeps a late timer from letting a move in after the limit. The second lets what
// the request has made due, such as a GO with no countdown, follow its reply at once.
void hub_request(struct hub *hub, struct link *link, const struct request *request, int64_t now)
{
    hub_tick(hub, now);
    hub_dispatch(hub, link->session, request);
    hub_tick(hub, now);
}

void hub_blank_line(struct hub *hub, struct link *link, int64_t now)
{
    struct request next;
    if (link->text_mode && play_next_game(link->session, &next))
        hub_request(hub, link, &next, now);
}

void hub_job_done(struct hub *hub, struct job *job, int64_t now)
{
    hub_tick(hub, now);
    errand_finish(hub, job);
    hub_tick(hub, now);
}

// No alarm rings here: at exit this is called when the store can take nothing more.
void hub_store_done(struct hub *hub, struct store_task *task, int64_t now)
{
    hub->now = now;
    if (task->kind == STORE_SAVE)
        keeping_finish(hub, task);
    else
        records_finish(hub, task);
}

void hub_set_calendar(struct hub *hub, int64_t offset_ms)
{
    hub->calendar_offset_ms = offset_ms;
}

void hub_disconnect(struct hub *hub, struct link *link, int64_t now)
{
    if (!link->session)
        return;
    hub_tick(hub, now);
    absence_begin(hub, link->session);
    hub_tick(hub, now);
}

struct hub_census hub_census(const struct hub *hub)
{
    struct hub_census census = {.rooms = hub->room_count,
                                .bots = hub->bots,
                                .absentees = hub->absentees.count,
                                .unsaved_bytes = (int64_t)hub->keeping.bytes,
                                .is_store_failing = hub->keeping.is_failing,
                                .solves = hub->solves,
                                .races = hub->races};
    for (int kind = 0; kind < ERRAND_KIND_COUNT; kind++)
        census.solver_queue += hub->errands.queued[kind];
    return census;
}
