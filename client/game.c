#include "client/game.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/path.h"
#include "protocol/json.h"

void game_free(struct game *game)
{
    free(game->confirmed);
    free(game->shown);
}

void request_write(const struct request *request, struct buffer *outbox)
{
    json_encode_request(request, outbox);
    buffer_add_char(outbox, '\n');
}

bool game_is_solved(const struct game *game)
{
    return game->shown && board_is_solved(game->shown);
}

int64_t game_elapsed_ms(const struct game *game, int64_t now)
{
    if (game_is_solved(game))
        return game->final_ms;
    return game->started ? now - game->started_at : 0;
}

bool game_is_ready(const struct game *game)
{
    return game->shown && !game->awaited_id && game->in_flight_count < GAME_MAX_IN_FLIGHT;
}

static int64_t send_numbered(struct game *game, struct request request)
{
    request.id = (struct request_id){.number = {true, ++game->last_id}};
    request_write(&request, game->outbox);
    return game->last_id;
}

void game_ask(struct game *game, struct request request)
{
    game->awaited_id = send_numbered(game, request);
    game->awaited_type = request.type;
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
    struct path path = {0};
    for (int i = 0; i < slide->count; i++)
        path_add(&path, slide->direction);
    struct buffer notation = {0};
    path_format(&path, &notation);

    struct move_request move = {.path = buffer_text(&notation), .seq = {true, slide->seq}};
    slide->id = send_numbered(game, (struct request){.type = REQUEST_MOVE, .as.move = move});
    buffer_free(&notation);
    path_free(&path);
}

void game_slide(struct game *game, enum direction direction, int count, int64_t now)
{
    int made = show_slide(game, direction, count);
    if (made == 0)
        return;

    int64_t seq = game->confirmed_seq + (int64_t)game->in_flight_count;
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

// Once running, our clock is left alone: the server's lags by the trip, and would make it jump.
static void follow_clock(struct game *game, const struct state_response *state, int64_t now)
{
    if (!game->started && (state->moves > 0 || state->elapsed_ms > 0)) {
        game->started = true;
        game->started_at = now - state->elapsed_ms;
    }
    if (state->solved)
        game->final_ms = state->elapsed_ms;
}

bool game_take_state(struct game *game, const struct state_response *state, struct request_id id,
                     int64_t now, struct problem *problem)
{
    struct board *board = board_from_tiles((int)state->rows, (int)state->cols, state->tiles.cells,
                                           state->tiles.count, problem);
    if (!board)
        return false;
    free(game->confirmed);
    game->confirmed = board;
    game->confirmed_seq = state->seq;
    game->confirmed_moves = state->moves;
    game->deal = (struct deal){board->rows, board->cols, (int)state->shuffle};
    snprintf(game->deal.seed, sizeof game->deal.seed, "%s", state->seed ? state->seed : "");

    if (is_awaited(game, id)) {
        game->awaited_id = 0;
        game->started = game->started && game->awaited_type == REQUEST_UNDO;
    }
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
