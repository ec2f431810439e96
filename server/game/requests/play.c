// The requests that deal a board and move it.
#include <inttypes.h>

#include "server/game/lifecycle.h"
#include "server/game/records/give_up.h"
#include "server/game/requests/checks.h"
#include "server/game/requests/contest.h"
#include "server/game/requests/handlers.h"
#include "server/game/requests/winning.h"

// The page and the client ask before this happens. Someone who types gets no such question.
static bool check_keeps_try(const struct call *call)
{
    return !call->request->is_typed || !give_up_would_cost_place(call->session) ||
           !attempt_is_begun(call->session->attempt) ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED,
                  "That would end your one try at this challenge. Play on, or first type give up.");
}

bool handle_new(const struct call *call)
{
    struct hub *hub = call->hub;
    const struct new_request *request = &call->request->as.new_game;
    if (!check_not_racing(call) || !check_keeps_try(call))
        return false;
    if (request->daily || request->challenge || request->deal.seed)
        return contest_ask(call, request, request->daily);
    struct puzzle puzzle;
    if (!puzzle_from_request(&puzzle, request, &hub->runtime, call->problem))
        return false;
    lifecycle_begin_attempt(hub, call->session,
                            attempt_create(puzzle, &hub->sessions.history_pool, hub->runtime.now),
                            request->undoable);
    return call_reply_with_state(call);
}

static bool check_seq(const struct call *call, struct maybe_int seq, int64_t start_seq)
{
    const struct session *session = call->session;
    if (start_seq && start_seq != session->start_seq)
        return REFUSE(call->problem, ERROR_STALE,
                      "That move was meant for another board. Ask for state, and move from there.");
    return !seq.given || seq.value == session->seq ||
           REFUSE(call->problem, ERROR_STALE,
                  "The board is at seq %" PRId64 ", not %" PRId64
                  ". Ask for state, and move from there.",
                  session->seq, seq.value);
}

static void reply_with_ack(const struct call *call)
{
    const struct attempt *attempt = call->session->attempt;
    struct ack_response ack = {.seq = call->session->seq,
                               .moves = attempt_move_count(attempt),
                               .solved = attempt_is_complete(attempt)};
    call_reply(call, (struct response){.type = RESPONSE_ACK, .as.ack = ack});
}

static struct arrival arrival_of(const struct call *call)
{
    const struct runtime *runtime = &call->hub->runtime;
    bool is_racing = race_is_playing(call->session);
    return (struct arrival){runtime->now, runtime->max_lag_ms,
                            is_racing ? room_of(call->session)->race->last_placed_ms : 0};
}

// A move that is later than the allowance has met a stall, which is no measure of its link.
static void note_lag(const struct call *call)
{
    struct session *session = call->session;
    int64_t max_lag_ms = call->hub->runtime.max_lag_ms;
    int64_t lag_ms = attempt_lag_ms(session->attempt);
    if (!max_lag_ms)
        return;
    session->sends_times = call->request->as.move.gaps_ms.count > 0;
    if (lag_ms <= max_lag_ms)
        session->lag_ms = (int)lag_ms;
}

bool handle_move(const struct call *call)
{
    const struct move_request *move = &call->request->as.move;
    struct session *session = call->session;
    if (!check_has_board(call) || !check_seq(call, move->seq, move->start_seq) ||
        !check_board_in_play(call))
        return false;
    int stage = attempt_stage(session->attempt);
    if (!attempt_move(session->attempt, move, arrival_of(call), call->problem))
        return false;
    bool is_new_stage = attempt_stage(session->attempt) != stage;

    if (session->held_attempt)
        give_up_held(&call->hub->saves, session);
    session->seq++;
    note_lag(call);
    if (move->brief && !is_new_stage)
        reply_with_ack(call);
    else
        call_reply_with_state(call);
    if (is_new_stage && attempt_is_race(session->attempt))
        referee_note_stage(&call->hub->referee, session);
    if (attempt_is_complete(session->attempt))
        winning_announce(call->hub, session);
    else if (attempt_is_race(session->attempt))
        referee_note_move(&call->hub->referee, room_of(session)->race);
    return true;
}

bool handle_state(const struct call *call)
{
    return check_has_board(call) && call_reply_with_state(call);
}

bool handle_undo(const struct call *call)
{
    const struct undo_request *undo = &call->request->as.undo;
    if (!check_not_racing(call) || !check_has_board(call) ||
        !check_seq(call, undo->seq, undo->start_seq) || !check_board_in_play(call) ||
        !attempt_undo(call->session->attempt, call->problem))
        return false;
    call->session->seq++;
    return call_reply_with_state(call);
}

bool handle_restart(const struct call *call)
{
    if (!check_not_racing(call) || !check_has_board(call) || !check_keeps_try(call))
        return false;
    // A try at a challenge that is still at its start has nothing to gain, and its place to lose.
    if (give_up_would_cost_place(call->session) && !attempt_is_begun(call->session->attempt))
        return call_reply_with_state(call);
    lifecycle_begin_attempt(call->hub, call->session,
                            attempt_create_repeat(call->session->attempt, call->hub->runtime.now),
                            call->request->as.restart.undoable);
    return call_reply_with_state(call);
}
