#include "server/game/room_requests.h"

#include <stdio.h>

#include "common/render.h"
#include "server/game/bot.h"
#include "server/game/names.h"
#include "server/game/race.h"
#include "server/game/roster.h"
#include "server/game/session.h"

static const struct rate_limit player_chat_limit = {.burst = 10, .interval_ms = 1000};
static const struct rate_limit room_chat_limit = {.burst = 100, .interval_ms = 100};

static struct room *room_of(const struct call *call)
{
    return call->session->seat.room;
}

static bool check_in_room(const struct call *call)
{
    return room_of(call) || REFUSE(call->problem, ERROR_NOT_ALLOWED,
                                   "You are not in a room. Enter or make one with join.");
}

static bool check_is_host(const struct call *call)
{
    if (!check_in_room(call))
        return false;
    const struct session *host = room_host(room_of(call));
    return host == call->session || REFUSE(call->problem, ERROR_NOT_ALLOWED,
                                           "Only the host can do that. Ask %s.", host->name);
}

static bool check_is_waiting(const struct call *call)
{
    return room_of(call)->phase == PHASE_WAITING ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED, "A race is under way. Wait for its results.");
}

static bool check_has_space(const struct call *call, const struct room *room, bool as_watcher)
{
    if (as_watcher)
        return room->watchers < ROOM_MAX_WATCHERS ||
               REFUSE(call->problem, ERROR_BUSY, "That room has its %d watchers. Try again later.",
                      ROOM_MAX_WATCHERS);
    return room->racers < ROOM_MAX_RACERS ||
           REFUSE(call->problem, ERROR_BUSY, "That room has its %d racers. Join it with watch.",
                  ROOM_MAX_RACERS);
}

// Ends a request that has changed the room: "NAME `deed`." goes to the others.
static bool conclude(const struct call *call, const char *deed, bool with_token)
{
    race_review(call->hub, room_of(call));
    roster_reply(call, with_token);
    roster_publish(call->hub, room_of(call), short_text("%s %s.", call->session->name, deed).text,
                   call->session);
    return true;
}

static bool rejoin(const struct call *call, bool as_watcher)
{
    if (as_watcher == call->session->seat.is_watcher)
        return roster_reply(call, true);
    if (!check_has_space(call, room_of(call), as_watcher))
        return false;
    room_set_role(call->hub, call->session, as_watcher);
    return conclude(call, as_watcher ? "is now watching" : "wants to race", true);
}

bool room_request_join(const struct call *call)
{
    const struct join_request *join = &call->as->join;
    struct room *room = join->room ? room_find(call->hub, join->room) : NULL;
    if (room && room == room_of(call))
        return rejoin(call, join->watch);
    if (room && !check_has_space(call, room, join->watch))
        return false;

    room_leave(call->hub, call->session, "left", NULL);
    room_enter(room ? room : room_create(call->hub, join->room), call->session, join->watch);
    conclude(call, join->watch ? "came to watch" : "joined", true);
    race_catch_up(call->hub, call->session);
    return true;
}

bool room_request_room(const struct call *call)
{
    return roster_reply(call, false);
}

bool room_request_ready(const struct call *call)
{
    struct seat *seat = &call->session->seat;
    bool is_ready = !call->as->ready.ready.given || call->as->ready.ready.value;
    if (!check_in_room(call))
        return false;
    if (seat->is_watcher)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "You are watching. To race, join this room again without watch.");
    if (race_is_playing(call->session) && !(is_ready && seat->room->phase == PHASE_COUNTDOWN))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "You are in this race already. Finish it, or forfeit.");

    if (seat->is_ready == is_ready)
        return roster_reply(call, false);
    seat->is_ready = is_ready;
    return conclude(call, is_ready ? "is ready" : "is not ready", false);
}

bool room_request_say(const struct call *call)
{
    if (!check_in_room(call))
        return false;
    if (!rate_take(&call->session->chat_rate, player_chat_limit, call->hub->now) ||
        !rate_take(&room_of(call)->chat_rate, room_chat_limit, call->hub->now))
        return REFUSE(call->problem, ERROR_RATE_LIMITED,
                      "That is too much chat at once. Wait a second, and say it again.");

    struct response said = {.type = RESPONSE_SAID,
                            .as.said = {.player = call->session->name, .text = call->as->say.text}};
    send_reply(call, (struct response){.type = RESPONSE_OK});
    room_broadcast(call->hub, room_of(call), &said, NULL);
    return true;
}

bool room_request_forfeit(const struct call *call)
{
    if (!race_is_playing(call->session))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "You are not playing in a race, so there is nothing to forfeit.");
    race_give_up(call->hub, call->session);
    return conclude(call, "gave up", false);
}

bool room_request_leave(const struct call *call)
{
    if (!check_in_room(call))
        return false;
    room_leave(call->hub, call->session, "left", NULL);
    return roster_reply(call, false);
}

static void change_setup(struct room_setup *setup, const struct setup_request *request)
{
    const struct deal_fields *fields = &request->deal;
    struct deal *deal = &setup->deal;
    struct shape asked = size_fields_shape(fields->size);
    deal->rows = asked.rows ? asked.rows : deal->rows;
    deal->cols = asked.cols ? asked.cols : deal->cols;
    if (fields->seed)
        snprintf(deal->seed, sizeof deal->seed, "%s", fields->seed);
    if (fields->shuffle.given || fields->easy.given) {
        deal->shuffle = (int)fields->shuffle.value;
        setup->is_easy = fields->easy.value;
    }
    if (setup->is_easy)
        deal->shuffle = deal_easy_shuffle(deal->rows, deal->cols);
    if (request->countdown_ms.given)
        setup->countdown_ms = request->countdown_ms.value;
    if (request->limit_ms)
        setup->limit_ms = request->limit_ms;
}

bool room_request_setup(const struct call *call)
{
    if (!check_is_host(call) || !check_is_waiting(call))
        return false;
    struct room *room = room_of(call);
    const struct deal_fields *asked = &call->as->setup.deal;
    struct shape shape = size_fields_shape(asked->size);
    if (room->ghost &&
        (shape.rows || shape.cols || asked->seed || asked->shuffle.given || asked->easy.given))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "The board is the ghost's. To change it, first kick %s.", room->ghost->name);
    change_setup(&room->setup, &call->as->setup);

    const struct deal *deal = room_next_deal(room);
    struct buffer deed = {0};
    buffer_add_text(&deed, "set the race to ");
    render_deal(&deed, deal->rows, deal->cols, NULL, deal->shuffle);
    buffer_printf(&deed, "%s, limit %s", room_has_chosen_board(room) ? ", chosen seed" : "",
                  render_span(room_limit_ms(room)).text);
    conclude(call, buffer_text(&deed), false);
    buffer_free(&deed);
    return true;
}

bool room_request_start(const struct call *call)
{
    if (!check_is_host(call) || !check_is_waiting(call))
        return false;
    if (!race_force_start(call->hub, room_of(call)))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "Nobody is here to race. Wait for a racer, or join again without watch.");
    return roster_reply(call, false);
}

bool room_request_kick(const struct call *call)
{
    if (!check_is_host(call))
        return false;
    struct session *target = names_find(call->hub, call->as->kick.player);
    if (!target || target->seat.room != room_of(call))
        return REFUSE(call->problem, ERROR_NOT_FOUND, "Nobody in this room is called %s.",
                      call->as->kick.player);
    if (target == call->session)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, "You cannot kick yourself. Use leave.");

    room_leave(call->hub, target, "was sent out by the host", call->session);
    roster_reply(call, false);
    roster_send(call->hub, target, "The host has sent you back to the lobby.");
    if (target->bot)
        session_destroy(call->hub, target);
    return true;
}

bool room_request_bot(const struct call *call)
{
    if (!check_is_host(call) || !check_has_space(call, room_of(call), false) ||
        !bot_check_space(call->hub, room_of(call), call->problem))
        return false;
    const struct session *bot = bot_create(call->hub, room_of(call), &call->as->bot);
    return conclude(call, short_text("added %s", bot->name).text, false);
}

bool room_request_ghost(const struct call *call, const struct result *result)
{
    struct hub *hub = call->hub;
    bool is_new_room = !room_of(call);
    if (!is_new_room && (!check_is_host(call) || !check_is_waiting(call)))
        return false;
    bool replaces = !is_new_room && room_of(call)->ghost;
    if (!replaces && (!bot_check_space(hub, room_of(call), call->problem) ||
                      (!is_new_room && !check_has_space(call, room_of(call), false))))
        return false;

    if (is_new_room)
        room_enter(room_create(hub, NULL), call->session, false);
    struct room *room = room_of(call);
    bot_seat_ghost(hub, room, result);
    return conclude(call, short_text("added %s", room->ghost->name).text, is_new_room);
}
