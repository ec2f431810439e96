// The requests that deal a board and move it.
#include <inttypes.h>

#include "server/game/lifecycle.h"
#include "server/game/play/attempt_messages.h"
#include "server/game/requests/checks.h"
#include "server/game/requests/handlers.h"
#include "server/game/room/progress.h"

static bool check_not_racing(const struct call *call)
{
    return !race_is_playing(call->session) ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED, "Not during your race. Finish it, or forfeit.");
}

bool handle_new(const struct call *call)
{
    struct hub *hub = call->hub;
    struct puzzle puzzle;
    if (!check_not_racing(call) ||
        !puzzle_from_request(&puzzle, &call->request->as.new_game, &hub->runtime, call->problem))
        return false;
    lifecycle_begin_attempt(hub, call->session,
                            attempt_create(puzzle, &hub->sessions.history_pool, hub->runtime.now));
    return call_reply_with_state(call);
}

static bool check_seq(const struct call *call, const struct move_request *move)
{
    const struct session *session = call->session;
    if (move->start_seq && move->start_seq != session->start_seq)
        return REFUSE(call->problem, ERROR_STALE,
                      "That move was meant for another board. Ask for state, and move from there.");
    return !move->seq.given || move->seq.value == session->seq ||
           REFUSE(call->problem, ERROR_STALE,
                  "The board is at seq %" PRId64 ", not %" PRId64
                  ". Ask for state, and move from there.",
                  session->seq, move->seq.value);
}

static void reply_with_ack(const struct call *call)
{
    const struct attempt *attempt = call->session->attempt;
    struct ack_response ack = {.seq = call->session->seq,
                               .moves = attempt_move_count(attempt),
                               .solved = attempt_is_complete(attempt)};
    call_reply(call, (struct response){.type = RESPONSE_ACK, .as.ack = ack});
}

// Everyone hears of a win before it is saved, so that a slow disk delays nobody.
static void announce_win(struct hub *hub, struct session *session)
{
    bool is_saved = saves_are_kept_for(&hub->saves, session);
    struct result_id id = is_saved ? result_draw_id(&hub->runtime) : (struct result_id){0};
    struct response solved = {.type = RESPONSE_SOLVED,
                              .as.solved = attempt_solved_message(session->attempt)};
    solved.as.solved.player = session->handle.text;
    solved.as.solved.bot = session->bot != NULL;
    solved.as.solved.result = is_saved ? id.text : NULL;

    hub->solves++;
    if (attempt_is_race(session->attempt))
        referee_finish(&hub->referee, session, solved);
    else if (session->seat)
        room_announce(session, solved);
    else
        lobby_announce(&hub->lobby, session, solved);
    if (is_saved)
        saves_add(&hub->saves, session, id);
    if (hub->offers_solver && !session->bot)
        par_request(&hub->pars, session);
}

bool handle_move(const struct call *call)
{
    const struct move_request *move = &call->request->as.move;
    struct session *session = call->session;
    if (!check_has_board(call) || !check_seq(call, move) || !check_board_in_play(call) ||
        !attempt_move(session->attempt, move, call->hub->runtime.now, call->problem))
        return false;

    session->seq++;
    if (move->brief)
        reply_with_ack(call);
    else
        call_reply_with_state(call);
    if (attempt_is_complete(session->attempt))
        announce_win(call->hub, session);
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
    if (!check_not_racing(call) || !check_board_in_play(call) ||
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
                            attempt_create_repeat(call->session->attempt, call->hub->runtime.now));
    return call_reply_with_state(call);
}
