// The requests that show stored solves move by move: `replay`, `ghost` and `export`.
#include "common/short_text.h"
#include "server/game/base/send.h"
#include "server/game/lifecycle.h"
#include "server/game/requests/checks.h"
#include "server/game/requests/handlers.h"

static bool read_id(const struct call *call, const char *typed, struct result_id *id)
{
    return check_id(call, typed, "a result. Take one from solved, top or stats", id);
}

// While others may still be playing its board, a solve's seed is secret, even from its owner.
// Returns whether that is so.
static bool hide_seed_if_in_play(const struct hub *hub, struct result *result)
{
    // The two clocks are read a moment apart, so they may differ by a tick.
    int64_t solved_at = result->unix_ms - hub->runtime.calendar_offset_ms + 1;
    bool is_in_play = daily_is_open(&hub->runtime, result->daily) ||
                      raced_boards_has(&hub->raced_boards, result->start, solved_at);
    if (is_in_play)
        result->deal.seed[0] = '\0';
    return is_in_play;
}

static bool is_racing_on(const struct session *session, const struct board *start)
{
    const struct attempt *attempt = session->attempt;
    return race_is_playing(session) && attempt && attempt_is_race(attempt) &&
           board_equal(attempt_puzzle(attempt)->start, start);
}

// A replay is private, so its owner may see it while its board is in play. A ghost is not.
static bool check_may_see(const struct call *call, struct store_task *task, bool is_private)
{
    struct result *found = &task->as.find.found;
    const struct ruling *erasure =
        rulebook_find(&call->hub->rulebook, RULING_ERASURE, &found->player);
    if (!found->start || (erasure && ruling_covers(erasure, &found->id)))
        return REFUSE(call->problem, ERROR_NOT_FOUND,
                      "There is no such result. Take one from solved, top or stats.");
    if (!task->as.find.are_moves_sound)
        return REFUSE(call->problem, ERROR_NOT_FOUND, "The moves of that solve were not kept.");

    bool is_own = strcmp(found->player.text, task->asker.text) == 0;
    if ((hide_seed_if_in_play(call->hub, found) && !(is_own && is_private)) ||
        is_racing_on(call->session, found->start))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "That solve opens once its race or its day is over. Ask again then.");
    return true;
}

bool handle_replay_or_ghost(const struct call *call)
{
    struct store_task task = {.kind = STORE_FIND};
    return read_id(call, call->request->as.result.result, &task.as.find.id) &&
           call_ask_store(call, &task);
}

bool answer_replay(const struct call *call, struct store_task *task)
{
    if (!check_may_see(call, task, true))
        return false;
    struct replay_response replay =
        result_replay_message(&task->as.find.found, task->as.find.name, task->as.find.moves);
    return call_reply(call, (struct response){.type = RESPONSE_REPLAY, .as.replay = replay});
}

// Someone in the lobby gets a room of their own. A new ghost takes the place of the one before.
static bool check_may_add_ghost(const struct call *call, const struct room *room)
{
    if (!room)
        return bots_check_space(&call->hub->bots, NULL, call->session, call->problem);
    if (match_format_is_set(room->memory.setup.format))
        return REFUSE(
            call->problem, ERROR_NOT_ALLOWED,
            "A ghost cannot race in a match. Leave the room first, or go back to single races.");
    return check_may_set_up(call) &&
           (room->ghost ||
            (bots_check_space(&call->hub->bots, room, call->session, call->problem) &&
             check_room_has_space(call, room, false)));
}

bool answer_ghost(const struct call *call, struct store_task *task)
{
    struct hub *hub = call->hub;
    struct room *room = room_of(call->session);
    bool is_new_room = !room;
    if (!check_may_see(call, task, false) || !check_not_draining(call) ||
        !check_may_add_ghost(call, room))
        return false;

    if (is_new_room) {
        room = room_create(&hub->rooms, NULL);
        lifecycle_enter_room(call->session, room, false);
    }
    if (room->ghost)
        lifecycle_dismiss_bot(hub, room->ghost);
    lifecycle_make_space_for_bot(hub, call->session);
    struct find_task *find = &task->as.find;
    if (find->name[0])
        memcpy(find->found.name, find->name, sizeof find->name);
    const struct session *ghost =
        bot_add_ghost(&hub->bots, room, call->session->address, &find->found);
    return call_reply_and_tell_room(call, short_text("added %s", room_shown_name(ghost)).text,
                                    is_new_room);
}

bool handle_export(const struct call *call)
{
    struct store_task task = {.kind = STORE_EXPORT};
    return read_id(call, call->request->as.page.after, &task.as.export.after) &&
           call_ask_store(call, &task);
}

bool answer_export(const struct call *call, struct store_task *task)
{
    struct export_task *page = &task->as.export;
    if (page->is_after_unknown)
        return REFUSE(call->problem, ERROR_NOT_FOUND,
                      "\"after\" names no result. Give the next of the reply before.");
    struct export_response reply = {
        .count = (int64_t)page->count,
        .next = page->has_more ? page->results[page->count - 1].id.text : NULL,
    };
    call_reply(call, (struct response){.type = RESPONSE_EXPORT, .as.export = reply});

    // These were asked for, so they go as part of the reply, outside the limit on unread events.
    for (size_t i = 0; i < page->count; i++) {
        hide_seed_if_in_play(call->hub, &page->results[i]);
        struct response record = {
            .type = RESPONSE_RECORD,
            .as.replay = result_replay_message(&page->results[i], page->name, page->moves[i])};
        send_reply(&call->hub->runtime, call->session->link, &record);
    }
    return true;
}
