#include "server/game/requests/contest.h"

#include "server/game/base/send.h"
#include "server/game/lifecycle.h"
#include "server/game/records/first_try.h"
#include "server/game/records/give_up.h"
#include "server/game/requests/checks.h"
#include "server/game/room/roster.h"

// A try that began in time may be finished.
static bool check_is_open(const struct call *call, const struct try_task *asked)
{
    const struct challenge *challenge = &asked->found.challenge;
    int64_t began_unix_ms = asked->first_try.seen_unix_ms && !asked->first_try.is_spent
                                ? asked->first_try.seen_unix_ms
                                : runtime_unix_ms(&call->hub->runtime);
    return challenge_is_open(challenge, began_unix_ms) ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED,
                  "That challenge has closed. For its table: top challenge %s",
                  challenge->code.text);
}

bool contest_check_puzzle(const struct call *call, const struct try_task *asked,
                          struct puzzle *named)
{
    *named = (struct puzzle){.deal = asked->deal, .challenge = asked->code};
    memcpy(named->daily, asked->daily, sizeof named->daily);
    if (!asked->code.text[0])
        return true;
    if (!check_challenge_found(call, &asked->found) || !check_is_open(call, asked))
        return false;
    // The table of a day that is over takes nobody new.
    const char *daily = asked->found.challenge.daily;
    if (daily_is_open(&call->hub->runtime, daily))
        memcpy(named->daily, daily, sizeof named->daily);
    if (!puzzle_is_seed_made_up(&named->deal))
        return true;
    named->start = asked->ghost.start;
    return named->start ||
           REFUSE(call->problem, ERROR_NOT_FOUND, "The board of that challenge is no longer kept.");
}

// A try that left no trace could be had again and again.
static bool check_can_store(const struct call *call, const struct try_task *asked)
{
    return !asked->code.text[0] || asked->first_try.is_spent ||
           budget_spend(&call->hub->disk_budget, call->session->address, 0) ||
           REFUSE(
               call->problem, ERROR_BUSY,
               "Your address has stored all that it may in a day, so your try could not be kept. "
               "Answer this challenge tomorrow.");
}

static bool deal(const struct call *call, const struct try_task *asked)
{
    struct hub *hub = call->hub;
    struct session *session = call->session;
    struct puzzle named;
    if (!contest_check_puzzle(call, asked, &named) || !check_can_store(call, asked))
        return false;
    const struct new_request *request = call->request->type == REQUEST_NEW
                                            ? &call->request->as.new_game
                                            : &call->request->as.restore.board;
    bool goes_on = request->go_on.given ? request->go_on.value : call->request->is_typed;
    struct next_try next =
        first_try_judge(&hub->runtime, session, &asked->deal, goes_on, asked->first_try);
    lifecycle_begin_attempt(hub, session, first_try_create_attempt(&hub->sessions, &named, next),
                            request->undoable);
    if ((named.daily[0] || named.challenge.text[0]) && !asked->first_try.seen_unix_ms)
        saves_add_sight(&hub->saves, session, session->attempt);
    call_reply_with_state(call);
    challenge_ghost_start(&hub->challenge_ghosts, session, asked);
    return true;
}

bool contest_ask(const struct call *call, const struct new_request *board, bool is_daily)
{
    struct hub *hub = call->hub;
    struct store_task task = {.kind = STORE_FIND_TRY,
                              .as.try.deal = deal_fields_read(&board->deal)};
    if (!deal_check_series(&task.as.try.deal, call->problem))
        return false;
    if (board->challenge)
        return check_challenge_code(call, board->challenge, &task.as.try.code) &&
               call_ask_store(call, &task);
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

// If the store could not be read, a seed or a daily puzzle is dealt all the same, and its save
// finds any repeat. A countdown may have begun meanwhile.
bool contest_answer(const struct call *call, struct store_task *task)
{
    return check_not_racing(call) && deal(call, &task->as.try);
}

// The reply is the same as in a race.
bool contest_give_up(const struct call *call)
{
    struct runtime *runtime = &call->hub->runtime;
    struct session *session = call->session;
    attempt_stop(session->attempt, runtime->now);
    give_up_attempt(&call->hub->saves, session);
    send_event(runtime, session->link, session_state_message(session, runtime->now));
    struct roster roster;
    roster_describe(&roster, session);
    roster.response.as.room.note = call->request->is_typed ? "Your try is over." : NULL;
    return call_reply(call, roster.response);
}
