#include "server/game/advice.h"

#include "server/game/play.h"
#include "server/game/race.h"
#include "server/game/session.h"

static bool check_no_race(const struct hub *hub, const struct session *session,
                          struct problem *problem)
{
    const struct attempt *attempt = session->attempt;
    if (race_is_playing(session))
        return REFUSE(problem, ERROR_NOT_ALLOWED, "There is no help during your race.");
    if (attempt && (live_boards_has(hub, attempt->start, hub->now) ||
                    live_boards_has(hub, attempt->board, hub->now)))
        return REFUSE(problem, ERROR_NOT_ALLOWED,
                      "That board is being raced. Ask again when the race is over.");
    return true;
}

static bool check_may_ask(const struct call *call)
{
    if (!call->hub->services.offers_solver)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, "This server gives no hints or solutions.");
    return check_no_race(call->hub, call->session, call->problem) && play_check_in_play(call);
}

static struct response planned_hint(const struct attempt *attempt)
{
    enum direction direction = attempt_planned_move(attempt);
    int tile = attempt->board->tiles[board_source(attempt->board, direction)];
    return (struct response){.type = RESPONSE_HINT, .as.hint = {tile, direction_words[direction]}};
}

static void on_solved(struct hub *hub, struct session *session, const struct errand *errand)
{
    struct problem problem;
    if (!check_no_race(hub, session, &problem)) { // one may have begun meanwhile
        send_owed(hub, session, &errand->owed, response_error(&problem, errand->owed.id));
        return;
    }

    const struct solution *solution = &errand->job.solution;
    session->attempt->is_assisted = true;
    keeping_give_up(hub, session); // now, or the answer could be used on another connection
    attempt_keep_plan(session->attempt, &solution->path);
    if (errand->kind == ERRAND_HINT) {
        send_owed(hub, session, &errand->owed, planned_hint(session->attempt));
        return;
    }

    struct buffer notation = {0};
    path_format(&solution->path, &notation);
    struct solution_response reply = {buffer_text(&notation), (int64_t)solution->path.length,
                                      solution->is_optimal};
    send_owed(hub, session, &errand->owed,
              (struct response){.type = RESPONSE_SOLUTION, .as.solution = reply});
    buffer_free(&notation);
}

static bool ask_solver(const struct call *call, enum errand_kind kind, enum solver_effort effort)
{
    struct errand *errand = errand_begin(call->hub, call->session, kind,
                                         call->session->attempt->board, effort, on_solved);
    if (!errand)
        return REFUSE(call->problem, ERROR_BUSY, "The solver is busy. Ask again in a moment.");
    send_defer(call, &errand->owed);
    return true;
}

// Hints come from one kept plan. A fresh search for each could lead round in a circle.
bool advice_hint(const struct call *call)
{
    if (!check_may_ask(call))
        return false;
    if (call->session->attempt->plan.length > 0)
        return send_reply(call, planned_hint(call->session->attempt));
    return ask_solver(call, ERRAND_HINT, SOLVER_QUICK);
}

bool advice_solve(const struct call *call)
{
    return check_may_ask(call) && ask_solver(call, ERRAND_SOLVE, SOLVER_BEST);
}

void advice_interrupt(struct hub *hub, struct session *session)
{
    const struct errand *errand = session->errand;
    if (errand && errand->done == on_solved) {
        struct problem problem;
        problem_set(&problem, ERROR_NOT_ALLOWED, "Your race has begun, so there is no help now.");
        send_owed(hub, session, &errand->owed, response_error(&problem, errand->owed.id));
    }
    errand_cancel(hub, session);
}
