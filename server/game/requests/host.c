// The requests that only a room's host may make.
#include <stdio.h>

#include "common/render.h"
#include "common/short_text.h"
#include "server/game/lifecycle.h"
#include "server/game/requests/checks.h"
#include "server/game/requests/handlers.h"
#include "server/game/room/roster.h"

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

static bool changes_board(const struct deal_fields *asked)
{
    struct shape shape = size_fields_shape(asked->size);
    return shape.rows || shape.cols || asked->seed || asked->shuffle.given || asked->easy.given;
}

bool handle_setup(const struct call *call)
{
    if (!check_may_set_up(call))
        return false;
    struct room *room = room_of(call->session);
    const struct setup_request *request = &call->request->as.setup;
    if (room->ghost && changes_board(&request->deal))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "The board is the ghost's. To change it, first kick %s.",
                      room->ghost->handle.text);
    change_setup(&room->setup, request);

    const struct deal *deal = room_next_deal(room);
    struct buffer deed = {0};
    buffer_add_text(&deed, "set the race to ");
    render_deal(&deed, deal->rows, deal->cols, NULL, deal->shuffle);
    buffer_printf(&deed, "%s, limit %s", room_has_chosen_board(room) ? ", chosen seed" : "",
                  render_span(room_limit_ms(room)).text);
    call_reply_and_tell_room(call, buffer_text(&deed), false);
    buffer_free(&deed);
    return true;
}

bool handle_start(const struct call *call)
{
    if (!check_may_set_up(call))
        return false;
    if (!referee_force_start(&call->hub->referee, room_of(call->session)))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "Nobody is here to race. Wait for a racer, or join again without watch.");
    return call_reply_with_room(call, false);
}

bool handle_kick(const struct call *call)
{
    if (!check_is_host(call))
        return false;
    struct hub *hub = call->hub;
    const char *handle = call->request->as.kick.player;
    struct session *target = session_with_handle(&hub->sessions, handle);
    if (!target || room_of(target) != room_of(call->session))
        return REFUSE(call->problem, ERROR_NOT_FOUND, "Nobody in this room is called %s.", handle);
    if (target == call->session)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, "You cannot kick yourself. Use leave.");

    lifecycle_leave_room(hub, target, "was sent out by the host", call->session);
    call_reply_with_room(call, false);
    roster_send(&hub->runtime, target, "The host has sent you back to the lobby.");
    if (target->bot)
        lifecycle_end(hub, target);
    return true;
}

bool handle_bot(const struct call *call)
{
    struct hub *hub = call->hub;
    struct room *room = room_of(call->session);
    if (!check_is_host(call) || !check_room_has_space(call, room, false) ||
        !bots_check_space(&hub->bots, room, call->problem))
        return false;
    lifecycle_make_space_for_bot(hub);
    const struct session *bot = bot_add(&hub->bots, room, &call->request->as.bot);
    return call_reply_and_tell_room(call, short_text("added %s", bot->handle.text).text, false);
}
