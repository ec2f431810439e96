// The requests that deal a board and move it.
#include <inttypes.h>

#include "server/game/lifecycle.h"
#include "server/game/records/give_up.h"
#include "server/game/requests/checks.h"
#include "server/game/requests/handlers.h"
#include "server/game/requests/winning.h"
#include "server/game/room/progress.h"

bool handle_new(const struct call *call)
{
    struct hub *hub = call->hub;
    struct puzzle puzzle;
    if (!check_not_racing(call) ||
        !puzzle_from_request(&puzzle, &call->request->as.new_game, &hub->runtime, call->problem))
        return false;
    lifecycle_begin_attempt(hub, call->session,
                            attempt_create(puzzle, &hub->sessions.history_pool, hub->runtime.now),
                            call->request->as.new_game.undoable);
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

bool handle_move(const struct call *call)
{
    const struct move_request *move = &call->request->as.move;
    struct session *session = call->session;
    if (!check_has_board(call) || !check_seq(call, move->seq, move->start_seq) ||
        !check_board_in_play(call) ||
        !attempt_move(session->attempt, move, call->hub->runtime.now, call->problem))
        return false;

    if (session->held_attempt)
        give_up_held(&call->hub->saves, session);
    session->seq++;
    if (move->brief)
        reply_with_ack(call);
    else
        call_reply_with_state(call);
    if (attempt_is_complete(session->attempt))
        winning_announce(call->hub, session);
    else if (attempt_is_race(session->attempt))
        progress_schedule(room_of(session)->race);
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
    if (!check_not_racing(call) || !check_has_board(call))
        return false;
    lifecycle_begin_attempt(call->hub, call->session,
                            attempt_create_repeat(call->session->attempt, call->hub->runtime.now),
                            call->request->as.restart.undoable);
    return call_reply_with_state(call);
}
