#include "client/state/game.h"

#include <stdio.h>
#include <stdlib.h>

static const char history_id[] = "history";

void game_free(struct game *game)
{
    game_forget(game);
    buffer_free(&game->awaited_line);
}

void game_lose_server_board(struct game *game)
{
    if (!game_is_dealing(game))
        game->awaited_id = 0;
    game->in_flight_count = 0;
    game->is_stalled = game->is_unheard = game->is_restoring = false;
    game->start_seq = game->confirmed_seq = game->awaited_seq = game->takeback_until = 0;
}

void game_forget(struct game *game)
{
    free(game->confirmed);
    free(game->shown);
    game->confirmed = game->shown = NULL;
    journal_clear(&game->journal);
    game->is_race = game->is_stopped = game->started = false;
    game->daily[0] = '\0';
    game->outcome = (struct outcome){0};
    game->awaited_id = 0;
    game_lose_server_board(game);
}

bool game_is_solved(const struct game *game)
{
    return game->shown && board_is_solved(game->shown);
}

bool game_is_over(const struct game *game)
{
    return game->is_stopped || game_is_solved(game);
}

bool game_is_dealing(const struct game *game)
{
    enum request_type type = game->awaited_type;
    return game->awaited_id && (type == REQUEST_NEW || type == REQUEST_RESTART ||
                                type == REQUEST_TAKEBACK || type == REQUEST_RESTORE);
}

bool game_offers_takeback(const struct game *game, int64_t now)
{
    return now < game->takeback_until && !game->started && !game->is_assisted;
}

static struct phrase name_daily(const struct game *game)
{
    struct phrase name;
    snprintf(name.text, sizeof name.text, "%s %d %d", game->daily, game->deal.rows,
             game->deal.cols);
    return name;
}

bool game_is_daily_try(const struct game *game)
{
    return *game->daily && !game_is_over(game) &&
           strcmp(name_daily(game).text, game->spent_daily.text) != 0;
}

void game_spend_daily_try(struct game *game)
{
    if (*game->daily)
        game->spent_daily = name_daily(game);
}

struct request game_daily_request(const struct game *game)
{
    struct new_request daily = {.deal.size = {game->deal.rows, game->deal.cols}, .daily = true};
    return (struct request){REQUEST_NEW, .as.new_game = daily};
}

int64_t game_elapsed_ms(const struct game *game, int64_t now)
{
    if (game_is_over(game))
        return game->final_ms;
    return game->started ? now - game->started_at : 0;
}

bool game_takes_input(const struct game *game)
{
    return game->shown && !game->awaited_id && !game->is_restoring &&
           game->in_flight_count < GAME_MAX_IN_FLIGHT;
}

static struct request_id next_id(struct game *game)
{
    return (struct request_id){.number = {true, ++game->last_id}};
}

int64_t game_next_seq(const struct game *game)
{
    return game->confirmed_seq + (int64_t)game->in_flight_count;
}

static void send_awaited(struct game *game)
{
    game->is_awaited_sent = game->awaited_id && !game->is_stalled && !game->is_restoring &&
                            reconnect_is_online(game->reconnect);
    if (game->is_awaited_sent)
        buffer_add(&game->reconnect->outbox, game->awaited_line.bytes, game->awaited_line.length);
}

void game_ask(struct game *game, struct request request)
{
    request.id = next_id(game);
    if (request.type == REQUEST_MOVE)
        request.as.move.start_seq = game->start_seq;
    bool is_long = game->shown && game->moves >= GAME_LONG_MOVES && !game_is_over(game);
    // A key that is pressed twice must not cost the game that the first press put aside.
    bool is_holding = game->takeback_until && !game->started;
    game->is_awaited_undoable =
        (is_long || is_holding) && (request.type == REQUEST_NEW || request.type == REQUEST_RESTART);
    if (game->is_awaited_undoable && request.type == REQUEST_NEW)
        request.as.new_game.undoable = true;
    else if (game->is_awaited_undoable)
        request.as.restart.undoable = true;
    game->awaited_id = request.id.number.value;
    game->awaited_type = request.type;
    game->awaited_seq = game_next_seq(game);
    game->awaited_line.length = 0;
    request_write(&request, &game->awaited_line);
    send_awaited(game);
}

static int show_slide(struct game *game, const struct slide *slide)
{
    int made = 0;
    while (made < slide->count && !board_is_solved(game->shown) &&
           board_move(game->shown, slide->direction))
        made++;
    game->moves += slide->is_undo ? -made : made;
    return made;
}

static void note_slide(struct game *game, const struct slide *slide, int64_t now)
{
    if (slide->is_undo)
        journal_undo(&game->journal);
    for (int i = 0; i < slide->count && !slide->is_undo; i++)
        journal_add(&game->journal, slide->direction, now);
}

static void send_slide(struct game *game, struct slide *slide)
{
    if (game->is_stalled)
        return;
    struct path path = {0};
    for (int i = 0; i < slide->count; i++)
        path_add(&path, slide->direction);
    struct buffer notation = {0};
    path_format(&path, &notation);

    struct move_request move = {
        .path = buffer_text(&notation), .seq = {true, slide->seq}, .start_seq = game->start_seq};
    struct request request = {REQUEST_MOVE, next_id(game), .as.move = move};
    if (slide->is_undo)
        request = (struct request){REQUEST_UNDO, request.id, .as.undo = {move.seq, move.start_seq}};
    reconnect_send(game->reconnect, &request);
    slide->id = game->last_id;
    buffer_free(&notation);
    path_free(&path);
}

static void resend_slides(struct game *game)
{
    game->is_stalled = false;
    for (size_t i = 0; i < game->in_flight_count; i++)
        send_slide(game, &game->in_flight[i]);
}

void game_resend(struct game *game)
{
    game->has_asked_history = false;
    resend_slides(game);
    send_awaited(game);
}

// A slide is safe to send twice, because of its `seq`. A request such as `new` is not.
void game_end_stall(struct game *game)
{
    if (!game->is_stalled)
        return;
    resend_slides(game);
    if (!game->is_awaited_sent)
        send_awaited(game);
}

static bool make_slide(struct game *game, struct slide slide, int64_t now)
{
    slide.seq = game_next_seq(game);
    slide.count = show_slide(game, &slide);
    if (slide.count == 0)
        return false;
    note_slide(game, &slide, now);
    send_slide(game, &slide);
    game->in_flight[game->in_flight_count++] = slide;
    return true;
}

void game_undo(struct game *game)
{
    const struct path *path = &game->journal.path;
    if (path->length == 0) { // Only the server knows which move it was.
        game_ask(game, (struct request){REQUEST_UNDO});
        return;
    }
    enum direction back = direction_opposite(path->steps[path->length - 1]);
    make_slide(game, (struct slide){.direction = back, .count = 1, .is_undo = true}, 0);
}

void game_slide(struct game *game, enum direction direction, int count, int64_t now)
{
    if (!make_slide(game, (struct slide){.direction = direction, .count = count}, now))
        return;
    if (!game->started)
        game->started_at = now;
    game->started = true;
    if (game_is_solved(game)) {
        game->solved_at = now;
        game->final_ms = now - game->started_at; // until the server gives its own
    }
}

// The journal holds only for as long as the server agrees with what we have shown.
static void rebuild_shown(struct game *game)
{
    struct board *before = game->shown;
    int64_t moves_before = game->moves;
    game->shown = board_clone(game->confirmed);
    game->moves = game->confirmed_moves;
    for (size_t i = 0; i < game->in_flight_count; i++)
        show_slide(game, &game->in_flight[i]);
    if (!before || game->moves != moves_before || !board_equal(before, game->shown)) {
        journal_clear(&game->journal);
        game->has_asked_history = false;
    }
    free(before);
}

// A race has no undo and is never restored, so it can do without its moves.
void game_ask_history(struct game *game)
{
    if (game->shown && !game->journal.start && !game->has_asked_history && !game->is_race &&
        !game_is_over(game) && !game->is_restoring && !game->awaited_id)
        game->has_asked_history =
            reconnect_send(game->reconnect, &(struct request){REQUEST_HISTORY, {history_id}});
}

bool game_take_history(struct game *game, const struct response *response, int64_t now)
{
    const struct history_response *history = &response->as.history;
    if (!response_has_id(response, history_id))
        return false;
    if (response->type != RESPONSE_HISTORY || !game->shown || game->journal.start)
        return true;
    journal_take_history(&game->journal, history, now);
    for (size_t i = 0; i < game->in_flight_count; i++)
        if (game->in_flight[i].seq >= history->seq)
            note_slide(game, &game->in_flight[i], now);
    if (!journal_leads_to(&game->journal, game->shown, game->moves))
        journal_clear(&game->journal);
    game->is_assisted = game->is_assisted || history->assisted;
    return true;
}

static void forget_confirmed_slides(struct game *game)
{
    size_t kept = 0;
    for (size_t i = 0; i < game->in_flight_count; i++)
        if (game->in_flight[i].seq >= game->confirmed_seq)
            game->in_flight[kept++] = game->in_flight[i];
    game->in_flight_count = kept;
}

static bool is_awaited(const struct game *game, struct request_id id)
{
    return game->awaited_id && id.number.value == game->awaited_id;
}

bool game_stall(struct game *game, struct request_id id)
{
    if (is_awaited(game, id))
        game->is_awaited_sent = false;
    if (id.number.given)
        game->is_stalled = true;
    return id.number.given;
}

// Whether the state is the confirmed board after some of our slides, and nothing else.
static bool follows_from_slides(const struct game *game, const struct state_response *state)
{
    return game->confirmed && state->start_seq == game->start_seq &&
           state->seq >= game->confirmed_seq && state->seq <= game_next_seq(game);
}

// Once running, our clock is left alone: the server's lags by the trip, and would make it jump.
static void follow_clock(struct game *game, const struct state_response *state, int64_t now)
{
    if (!game->started && (state->race || state->moves > 0 || state->elapsed_ms > 0)) {
        game->started = true;
        game->started_at = now - state->elapsed_ms;
    }
    if (state->solved || state->stopped)
        game->final_ms = state->elapsed_ms;
}

static void settle_pending(struct game *game, const struct state_response *state,
                           struct request_id id, int64_t now)
{
    bool follows = follows_from_slides(game, state);
    if (game->is_restoring)
        game->awaited_seq = state->seq;
    // After a resume the reply itself is lost, and only `seq` shows that the request arrived.
    bool is_answer = is_awaited(game, id) || (game->awaited_id && state->seq > game->awaited_seq);
    if (!follows && !(is_answer && game->is_awaited_undoable))
        game->takeback_until = 0;
    else if (!follows && game->started)
        game->takeback_until = now + GAME_TAKEBACK_MS;
    if (!follows && !(is_answer && game->awaited_type == REQUEST_UNDO))
        game->started = false;
    if (!follows || state->stopped)
        game->in_flight_count = 0;
    if (is_answer && game->awaited_type == REQUEST_TAKEBACK)
        game->spent_daily.text[0] = '\0';
    if (is_answer)
        game->awaited_id = 0;
}

bool game_take_state(struct game *game, const struct state_response *state, struct request_id id,
                     int64_t now, struct problem *problem)
{
    struct board *board = board_from_tiles((int)state->rows, (int)state->cols, state->tiles.cells,
                                           state->tiles.count, problem);
    if (!board)
        return false;
    bool was_restoring = game->is_restoring;
    bool is_another = state->start_seq != game->start_seq;
    settle_pending(game, state, id, now);
    game->is_unheard = game->is_restoring = false;
    if (is_another) {
        game->is_assisted = game->is_assisted && was_restoring;
        game->par = 0;
        game->outcome = (struct outcome){0};
    }
    game->start_seq = state->start_seq;
    free(game->confirmed);
    game->confirmed = board;
    game->confirmed_seq = state->seq;
    game->confirmed_moves = state->moves;
    game->is_race = state->race;
    game->is_stopped = state->stopped;
    game->deal = (struct deal){board->rows, board->cols, (int)state->shuffle};
    snprintf(game->deal.seed, sizeof game->deal.seed, "%s", state->seed ? state->seed : "");
    snprintf(game->daily, sizeof game->daily, "%s", state->daily ? state->daily : "");

    forget_confirmed_slides(game);
    rebuild_shown(game);
    follow_clock(game, state, now);
    if (game->moves == 0 && (!game->journal.start || (is_another && !was_restoring)))
        journal_begin(&game->journal, game->shown, now - state->elapsed_ms);
    if (was_restoring)
        send_awaited(game);
    return true;
}

bool game_take_error(struct game *game, struct request_id id)
{
    if (is_awaited(game, id)) {
        game->awaited_id = 0;
        return true;
    }
    if (game->in_flight_count == 0 || game->in_flight[0].id != id.number.value)
        return !id.number.given;

    // The slides behind a refused one build on a board that never was.
    game->in_flight_count = 0;
    rebuild_shown(game);
    if (!game->awaited_id)
        game_ask(game, (struct request){.type = REQUEST_STATE});
    return true;
}
