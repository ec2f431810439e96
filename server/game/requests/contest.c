#include "server/game/requests/contest.h"

#include "server/game/lifecycle.h"
#include "server/game/records/first_try.h"
#include "server/game/requests/checks.h"

static bool deal(const struct call *call, const struct try_task *asked)
{
    struct hub *hub = call->hub;
    struct session *session = call->session;
    const struct new_request *request = call->request->type == REQUEST_NEW
                                            ? &call->request->as.new_game
                                            : &call->request->as.restore.board;
    bool goes_on = request->go_on.given ? request->go_on.value : call->request->is_typed;
    struct puzzle puzzle = puzzle_of_contest(asked->deal, asked->daily, &hub->runtime);
    struct next_try next =
        first_try_judge(&hub->runtime, session, &asked->deal, goes_on, asked->first_try);
    lifecycle_begin_attempt(hub, session, first_try_create_attempt(&hub->sessions, puzzle, next),
                            request->undoable);
    if (asked->daily[0] && !asked->first_try.seen_unix_ms)
        saves_add_sight(&hub->saves, session, session->attempt);
    return call_reply_with_state(call);
}

bool contest_ask(const struct call *call, const struct deal_fields *fields, bool is_daily)
{
    struct hub *hub = call->hub;
    struct store_task task = {.kind = STORE_FIND_TRY, .as.try.deal = deal_fields_read(fields)};
    if (is_daily) {
        if (!runtime_check_store(&hub->runtime, call->problem))
            return false;
        daily_date(&hub->runtime, 0, task.as.try.daily);
        daily_seed(&hub->runtime, task.as.try.daily, task.as.try.deal.seed);
    }
    // The store can know nothing of a guest who has no key yet.
    if (call->session->player)
        return call_ask_store(call, &task);
    if (is_daily)
        session_player(&hub->sessions, call->session);
    return deal(call, &task.as.try);
}

// If the store could not be read, the board is dealt all the same, and its save finds any repeat.
// A countdown may have begun meanwhile.
bool contest_answer(const struct call *call, struct store_task *task)
{
    return check_not_racing(call) && deal(call, &task->as.try);
}
