// The requests that keep a game from being lost: `takeback`, `history` and `restore`.
#include <stdio.h>

#include "server/game/base/send.h"
#include "server/game/lifecycle.h"
#include "server/game/play/attempt_restore.h"
#include "server/game/records/first_try.h"
#include "server/game/records/give_up.h"
#include "server/game/requests/checks.h"
#include "server/game/requests/contest.h"
#include "server/game/requests/handlers.h"
#include "server/game/requests/winning.h"

static bool go_on_with(const struct call *call, struct attempt *attempt)
{
    lifecycle_begin_attempt(call->hub, call->session, attempt, false);
    call_reply_with_state(call);
    challenge_ghost_catch_up(&call->hub->challenge_ghosts, call->session);
    if (attempt_is_complete(attempt))
        winning_announce(call->hub, call->session);
    return true;
}

bool handle_takeback(const struct call *call)
{
    if (!check_not_racing(call))
        return false;
    struct attempt *held = give_up_take_back(&call->hub->saves, call->session);
    if (!held)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, "There is no game to go back to now.");
    return go_on_with(call, held);
}

bool handle_history(const struct call *call)
{
    if (!check_has_board(call))
        return false;
    const struct attempt *attempt = call->session->attempt;
    const struct ranking_facts *facts = attempt_ranking_facts(attempt);
    if (facts->is_too_long)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "This game is too long for its moves to be kept.");

    struct arena arena = {0};
    const struct board *start = attempt_puzzle(attempt)->start;
    struct kept_moves kept = {&attempt_puzzle(attempt)->deal, start, attempt_history(attempt),
                              attempt_move_count(attempt)};
    struct history_text moves = playback_describe(kept, 0, &arena);
    struct history_response history = {
        .rows = start->rows,
        .cols = start->cols,
        .tiles = tiles_of(start),
        .path = moves.path,
        .gaps_ms = moves.gaps_ms,
        .total_ms = attempt_total_ms(attempt, call->hub->runtime.now),
        .seq = call->session->seq,
        .assisted = facts->is_assisted,
        .upcoming = moves.upcoming,
    };
    call_reply(call, (struct response){.type = RESPONSE_HISTORY, .as.history = history});
    arena_free(&arena);
    return true;
}

// `named` is the puzzle, as for puzzle_of_contest(). It is NULL if the request itself says enough.
static struct attempt *read_attempt(const struct call *call, const struct puzzle *named,
                                    struct maybe_int seen_ms_ago)
{
    struct hub *hub = call->hub;
    const struct restore_request *request = &call->request->as.restore;
    if (!check_not_racing(call))
        return NULL;
    struct puzzle puzzle;
    if (named)
        puzzle = puzzle_of_contest(named, &hub->runtime);
    else if (request->date
                 ? !puzzle_of_date(&puzzle, &request->board, request->date, &hub->runtime,
                                   call->problem)
                 : !puzzle_from_request(&puzzle, &request->board, &hub->runtime, call->problem))
        return NULL;
    return attempt_restore(puzzle, request, seen_ms_ago, &hub->sessions.history_pool,
                           hub->runtime.now, call->problem);
}

// An untouched contest loses nothing by it, since the store knows when it was first seen. The seed
// of an earlier day's puzzle is public, so that one cannot rank again.
static bool can_be_dealt_again(const struct call *call)
{
    const struct restore_request *request = &call->request->as.restore;
    const struct runtime *runtime = &call->hub->runtime;
    if ((request->path && *request->path) || request->assisted)
        return false;
    if (request->date)
        return daily_has_begun(runtime, request->date) && daily_is_open(runtime, request->date);
    return request->board.challenge || (request->contest && request->board.deal.seed);
}

// The winning move may have arrived although its reply did not, so the store is asked first.
static bool restore(const struct call *call, const struct puzzle *named)
{
    struct attempt *attempt = read_attempt(call, named, (struct maybe_int){0});
    if (!attempt)
        return false;
    if (!attempt_is_complete(attempt) || !runtime_has_store(&call->hub->runtime))
        return go_on_with(call, attempt);
    struct store_task task = {.kind = STORE_FIND_SAME,
                              .as.find.like = result_of_attempt(attempt, &call->hub->runtime)};
    attempt_destroy(attempt);
    return call_ask_store(call, &task);
}

// Only the store knows a challenge's board.
bool handle_restore(const struct call *call)
{
    const struct restore_request *request = &call->request->as.restore;
    if (!can_be_dealt_again(call) && !request->board.challenge)
        return restore(call, NULL);
    return check_not_racing(call) && contest_ask(call, &request->board, request->date != NULL);
}

static bool restore_solved(const struct call *call, const struct store_task *task)
{
    const struct result *like = &task->as.find.like;
    struct puzzle named = {.deal = like->deal, .challenge = like->challenge, .start = like->start};
    memcpy(named.daily, like->daily, sizeof named.daily);
    struct attempt *attempt =
        read_attempt(call, like->challenge.text[0] ? &named : NULL, (struct maybe_int){0});
    const struct result *stored = &task->as.find.found;
    if (!attempt || !stored->start)
        return attempt && go_on_with(call, attempt);

    attempt_mark_has_result(attempt);
    lifecycle_begin_attempt(call->hub, call->session, attempt, false);
    struct win *win = session_begin_win(call->session, stored->id.text);
    win->is_saved = call->hub->saves.store.is_durable;
    win->unranked = unranked_from_word(stored->reason);
    call_reply_with_state(call);
    lifecycle_recap(call->hub, call->session);
    return true;
}

// Moves on a board that the key was never dealt would only be a way to look at it.
static bool restore_challenge(const struct call *call, const struct try_task *asked)
{
    struct puzzle named;
    if (!contest_check_puzzle(call, asked, &named))
        return false;
    struct next_try next =
        first_try_judge(&call->hub->runtime, call->session, &asked->deal, false, asked->first_try);
    if (!next.is_repeat && !next.seen_ms_ago.given)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "Your key has not begun that challenge. Begin it with new.");
    if (next.is_repeat || call->request->as.restore.assisted)
        return restore(call, &named);
    struct attempt *attempt = read_attempt(call, &named, next.seen_ms_ago);
    return attempt && go_on_with(call, attempt);
}

bool answer_restore(const struct call *call, struct store_task *task)
{
    if (task->kind == STORE_FIND_SAME)
        return restore_solved(call, task);
    if (!call->request->as.restore.board.challenge || can_be_dealt_again(call))
        return contest_answer(call, task);
    return restore_challenge(call, &task->as.try);
}
