#include "client/state/game.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/path.h"

void game_free(struct game *game)
{
    free(game->confirmed);
    free(game->shown);
    buffer_free(&game->awaited_line);
}

void game_drop_pending(struct game *game)
{
    game->in_flight_count = 0;
    game->awaited_id = 0;
    game->is_stalled = false;
    game->start_seq = game->confirmed_seq = 0;
}

void game_forget(struct game *game)
{
    free(game->confirmed);
    free(game->shown);
    game->confirmed = game->shown = NULL;
    game->is_race = game->is_stopped = game->started = false;
    game->daily[0] = '\0';
    game->outcome = (struct outcome){0};
    game_drop_pending(game);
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
    return game->awaited_id &&
           (game->awaited_type == REQUEST_NEW || game->awaited_type == REQUEST_RESTART);
}

int64_t game_elapsed_ms(const struct game *game, int64_t now)
{
    if (game_is_over(game))
        return game->final_ms;
    return game->started ? now - game->started_at : 0;
}

bool game_takes_input(const struct game *game)
{
    return game->shown && !game->awaited_id && game->in_flight_count < GAME_MAX_IN_FLIGHT;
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
    game->is_awaited_sent =
        game->awaited_id && !game->is_stalled && reconnect_is_online(game->reconnect);
    if (game->is_awaited_sent)
        buffer_add(&game->reconnect->outbox, game->awaited_line.bytes, game->awaited_line.length);
}

void game_ask(struct game *game, struct request request)
{
    request.id = next_id(game);
    if (request.type == REQUEST_MOVE)
        request.as.move.start_seq = game->start_seq;
    game->awaited_id = request.id.number.value;
    game->awaited_type = request.type;
    game->awaited_seq = game_next_seq(game);
    game->awaited_line.length = 0;
    request_write(&request, &game->awaited_line);
    send_awaited(game);
}

static int show_slide(struct game *game, enum direction direction, int count)
{
    int made = 0;
    while (made < count && !board_is_solved(game->shown) && board_move(game->shown, direction))
        made++;
    game->moves += made;
    return made;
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
    reconnect_send(game->reconnect,
                   &(struct request){REQUEST_MOVE, next_id(game), .as.move = move});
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
    resend_slides(game);
    send_awaited(game);
}

// A slide is safe to send twice, because of its `seq`. A request such as undo is not.
void game_end_stall(struct game *game)
{
    if (!game->is_stalled)
        return;
    resend_slides(game);
    if (!game->is_awaited_sent)
        send_awaited(game);
}

void game_slide(struct game *game, enum direction direction, int count, int64_t now)
{
    int made = show_slide(game, direction, count);
    if (made == 0)
        return;

    int64_t seq = game_next_seq(game);
    struct slide *slide = &game->in_flight[game->in_flight_count++];
    *slide = (struct slide){.seq = seq, .direction = direction, .count = made};
    send_slide(game, slide);

    if (!game->started)
        game->started_at = now;
    game->started = true;
    if (game_is_solved(game)) {
        game->solved_at = now;
        game->final_ms = now - game->started_at; // until the server gives its own
    }
}

static void rebuild_shown(struct game *game)
{
    free(game->shown);
    game->shown = board_clone(game->confirmed);
    game->moves = game->confirmed_moves;
    for (size_t i = 0; i < game->in_flight_count; i++)
        show_slide(game, game->in_flight[i].direction, game->in_flight[i].count);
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
                           struct request_id id)
{
    bool follows = follows_from_slides(game, state);
    // After a resume the reply itself is lost, and only `seq` shows that the request arrived.
    bool is_answer = is_awaited(game, id) || (game->awaited_id && state->seq > game->awaited_seq);
    if (!follows && !(is_answer && game->awaited_type == REQUEST_UNDO))
        game->started = false;
    if (!follows || state->stopped)
        game->in_flight_count = 0;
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
    settle_pending(game, state, id);
    if (state->start_seq != game->start_seq) {
        game->par = 0;
        game->is_assisted = false;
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
