// The requests that show stored solves move by move: `replay`, `review`, `ghost` and `export`.
#include "common/short_text.h"
#include "common/solver/wasted.h"
#include "server/game/base/send.h"
#include "server/game/lifecycle.h"
#include "server/game/requests/checks.h"
#include "server/game/requests/handlers.h"
#include "server/game/solver/review.h"

static bool read_id(const struct call *call, const char *typed, struct result_id *id)
{
    return check_id(call, typed, "a result. Take one from solved, top or stats", id);
}

static bool is_being_raced(const struct hub *hub, const struct result *result)
{
    // The two clocks are read a moment apart, so they may differ by a tick.
    int64_t solved_at = result->unix_ms - hub->runtime.calendar_offset_ms + 1;
    return raced_boards_has(&hub->raced_boards, result->start, solved_at);
}

// While a race or a day is still being played, its seed is secret, even from a solve's owner.
static void hide_secret_seed(const struct hub *hub, struct result *result)
{
    if (daily_is_open(&hub->runtime, result->daily) || is_being_raced(hub, result) ||
        puzzle_is_seed_made_up(&result->deal))
        result->deal.seed[0] = '\0';
}

static bool is_racing_on(const struct session *session, const struct board *start)
{
    const struct attempt *attempt = session->attempt;
    return race_is_playing(session) && attempt && attempt_is_race(attempt) &&
           board_equal(attempt_puzzle(attempt)->start, start);
}

// A replay is private, so it can be shown to someone whose own try is over while others play on.
// A ghost is not.
static bool check_may_see(const struct call *call, const struct find_task *find, bool is_private)
{
    const struct result *found = &find->found;
    const struct ruling *erasure =
        rulebook_find(&call->hub->rulebook, RULING_ERASURE, &found->player);
    if (!found->start || (erasure && ruling_covers(erasure, &found->id)))
        return REFUSE(call->problem, ERROR_NOT_FOUND,
                      "There is no such result. Take one from solved, top or stats.");
    if (!find->are_moves_sound)
        return REFUSE(call->problem, ERROR_NOT_FOUND, "The moves of that solve were not kept.");

    bool is_own = digest_equal(&found->player, &call->session->player->id);
    if ((is_being_raced(call->hub, found) && !(is_own && is_private)) ||
        is_racing_on(call->session, found->start))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "That solve opens once its race is over. Ask again then.");
    if (daily_is_open(&call->hub->runtime, found->daily) &&
        !(is_private && find->first_try.is_spent))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, "%s",
                      is_private ? "That solve is of today's daily puzzle. It opens once you have "
                                   "had your own try, or the day is over."
                                 : "That solve can be raced once its day is over. Ask again then.");
    return is_own || !find->is_behind_challenge ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED,
                  "That solve is part of a challenge. It opens once you have had your own try, or "
                  "the challenge has closed.");
}

// Whoever has watched a solve could copy it, so their own first try is spent.
static void prepare_to_show(const struct call *call, struct find_task *find)
{
    if (find->found.deal.seed[0] && !find->first_try.is_spent)
        saves_add_watched(&call->hub->saves, call->session, &find->found.deal);
    hide_secret_seed(call->hub, &find->found);
}

bool handle_replay_or_ghost(const struct call *call)
{
    struct store_task task = {.kind = STORE_FIND};
    return read_id(call, call->request->as.result.result, &task.as.find.id) &&
           call_ask_store(call, &task);
}

bool answer_replay(const struct call *call, struct store_task *task)
{
    if (!check_may_see(call, &task->as.find, true))
        return false;
    struct find_task *find = &task->as.find;
    prepare_to_show(call, find);
    struct replay_response replay = result_replay_message(&find->found, find->name, find->moves);
    replay.you = digest_equal(&find->found.player, &task->asker);
    return call_reply(call, (struct response){.type = RESPONSE_REPLAY, .as.replay = replay});
}

bool handle_review(const struct call *call)
{
    const struct win *win = call->session->win;
    const char *typed = call->request->as.review.result;
    if (!typed && win && win->result[0])
        typed = win->result;
    struct store_task task = {.kind = STORE_FIND};
    return read_id(call, typed, &task.as.find.id) &&
           (typed || REFUSE(call->problem, ERROR_BAD_REQUEST,
                            "Solve a board first, or give a result from top or stats.")) &&
           call_ask_store(call, &task);
}

// Returns NULL if the solver may look at the solve, and otherwise the reason for a person.
static const char *why_no_solver(const struct call *call, const struct result *found)
{
    if (found->deal.series != SERIES_NONE)
        return "A series has no par.";
    if (!call->hub->pars.is_offered)
        return "This server gives no par or better moves.";
    if (race_is_playing(call->session) ||
        raced_boards_has_near(&call->hub->raced_boards, found->start, RACE_DISGUISE_MOVES))
        return "Par and better moves are hidden until the race is over.";
    return NULL;
}

bool continue_review(const struct call *call, struct store_task *task)
{
    const struct result *found = &task->as.find.found;
    if (!check_may_see(call, &task->as.find, true))
        return false;
    int64_t shown_ms = found->is_contest ? found->total_ms : found->elapsed_ms;
    struct kept_moves kept = {&found->deal, found->start, found->history, found->moves};
    struct review *review = review_create(kept, found->total_ms - shown_ms, shown_ms);
    const char *by = call->request->as.review.by;
    review->by = by ? arena_copy_text(&review->arena, by, strlen(by)) : NULL;
    review->answer.note = why_no_solver(call, found);
    // On a large board the solver would only find par, and that may be known already.
    const struct par *known = par_find(&call->hub->pars, found->start);
    bool is_par_enough = known && board_cells(found->start) > WASTED_MAX_CELLS;
    if (is_par_enough)
        review_set_par(review, known->moves, known->is_optimal);
    if (!solver_queue_add_review(&call->hub->solver, call->session, found->start, review,
                                 !review->answer.note && !is_par_enough))
        return REFUSE(call->problem, ERROR_BUSY, SOLVER_BUSY_MESSAGE);

    session_owe_reply(call->session, call->request);
    struct owed_reply *owed = call->session->owed_reply;
    struct find_task *notes = owed->notes = arena_take(&owed->arena, sizeof *notes);
    *notes = task->as.find;
    // What these point to goes with the task.
    notes->found.start = NULL;
    notes->found.history = NULL;
    notes->moves = (struct history_text){0};
    return true;
}

static struct response review_message(const struct call *call, const struct review *review,
                                      const struct find_task *find)
{
    const struct result *found = &find->found;
    struct review_response reply = review->answer;
    reply.result = found->id.text;
    reply.name = find->name[0] ? find->name : found->name;
    reply.rows = found->deal.rows;
    reply.cols = found->deal.cols;
    reply.series = series_fields_of(found->deal.series);
    if (!reply.note)
        reply.note = why_no_solver(call, found);
    if (reply.note) {
        reply.par = 0;
        reply.optimal = false;
        reply.wasted = (struct numbers){0};
        reply.better = (struct list){0};
    } else if (!reply.wasted.values) {
        reply.note = board_cells(found->start) > WASTED_MAX_CELLS
                         ? "Wasted moves are found only up to 4 by 4."
                         : "The solver could not prove which moves were wasted.";
    }
    return (struct response){.type = RESPONSE_REVIEW, .as.review = reply};
}

// A race may have begun while the review was made, so the checks are repeated.
bool answer_review(const struct call *call, const struct job *job)
{
    struct find_task *find = call->notes;
    struct session *session = call->session;
    find->found.start = job->board;
    bool may_see = check_may_see(call, find, true);
    if (may_see) {
        prepare_to_show(call, find);
        call_reply(call, review_message(call, job->review, find));
    }

    // The review has taken the place of any search for the session's own par.
    struct pars *pars = &call->hub->pars;
    if (job->effort == SOLVER_BEST && !par_find(pars, job->board))
        par_remember(pars, job);
    if (session->win && !session->win->par)
        par_request(pars, session);
    return may_see;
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
    if (!check_may_see(call, &task->as.find, false) || !check_not_draining(call) ||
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
    prepare_to_show(call, find);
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
        hide_secret_seed(call->hub, &page->results[i]);
        struct response record = {
            .type = RESPONSE_RECORD,
            .as.replay = result_replay_message(&page->results[i], page->name, page->moves[i])};
        send_reply(&call->hub->runtime, call->session->link, &record);
    }
    return true;
}
