#include "server/game/play.h"

#include <inttypes.h>

#include "common/move.h"
#include "server/game/daily.h"
#include "server/game/progress.h"
#include "server/game/race.h"
#include "server/game/records.h"
#include "server/game/secret.h"
#include "server/game/session.h"

// Short enough to read out to a friend.
enum {
    SOLO_SEED_LENGTH = 6
};

static struct attempt *deal_attempt(struct hub *hub, const struct deal_fields *fields)
{
    struct deal deal = deal_fields_read(fields);
    if (!fields->seed)
        secret_code(hub, deal.seed, SOLO_SEED_LENGTH);
    return attempt_create(deal_board(&deal), &deal, attempt_origin(&deal, fields->seed), hub->now);
}

static struct attempt *daily_attempt(const struct call *call)
{
    if (!records_check_kept(call))
        return NULL;
    struct deal deal = deal_fields_read(&call->as->new_game.deal);
    struct date today = daily_date(call->hub, 0);
    daily_seed(call->hub, today, deal.seed);

    struct attempt *attempt =
        attempt_create(deal_board(&deal), &deal, UNRANKED_DAILY, call->hub->now);
    attempt->is_seed_secret = true;
    memcpy(attempt->daily, today.text, sizeof attempt->daily);
    return attempt;
}

static struct attempt *lay_out_attempt(const struct call *call)
{
    const struct new_request *request = &call->as->new_game;
    const struct tiles *tiles = &request->tiles;
    struct shape asked = size_fields_shape(request->deal.size);
    struct board *board = request->layout ? layout_parse(request->layout, asked, call->problem)
                                          : layout_from_tiles(tiles->cells, tiles->count,
                                                              tiles->written, asked, call->problem);
    return board ? attempt_create(board, NULL, UNRANKED_LAYOUT, call->hub->now) : NULL;
}

static bool reply_with_state(const struct call *call)
{
    call->session->seat.lines_since_board = 0;
    return send_reply(call, session_state(call->hub, call->session));
}

static bool check_not_racing(const struct call *call)
{
    return !race_is_playing(call->session) ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED, "Not during your race. Finish it, or forfeit.");
}

bool play_new(const struct call *call)
{
    if (!check_not_racing(call))
        return false;
    const struct new_request *request = &call->as->new_game;
    struct attempt *attempt = NULL;
    if (request->layout || request->tiles.cells)
        attempt = lay_out_attempt(call);
    else if (request->daily)
        attempt = daily_attempt(call);
    else
        attempt = deal_attempt(call->hub, &request->deal);
    if (!attempt)
        return false;
    session_begin(call->hub, call->session, attempt);
    return reply_with_state(call);
}

static bool check_has_game(const struct call *call)
{
    if (call->session->attempt)
        return true;
    if (call->session->seat.room)
        return REFUSE(
            call->problem, ERROR_NO_GAME,
            "You have no board. You get one when your race begins; new deals one to play alone.");
    return REFUSE(call->problem, ERROR_NO_GAME, "There is no board yet. Ask for one with new.");
}

bool play_check_in_play(const struct call *call)
{
    if (!check_has_game(call))
        return false;
    const struct attempt *attempt = call->session->attempt;
    if (!attempt_is_over(attempt))
        return true;
    if (attempt->is_race)
        return REFUSE(call->problem, ERROR_GAME_OVER,
                      "Your race is over. Ask for a rematch with ready, or play alone with new.");
    return REFUSE(call->problem, ERROR_GAME_OVER,
                  "This board is solved. Ask for another with new, or replay it with restart.");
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

static bool make_moves(struct board *board, const struct move_request *move, struct path *made,
                       struct problem *problem)
{
    enum direction direction = DIRECTION_UP;
    if (move->dir && direction_from_word(move->dir, &direction))
        return move_by_direction(board, direction, made, problem);
    if (move->path)
        return move_by_notation(board, move->path, made, problem);
    if (move->tile.given)
        return move_by_tiles(board, &move->tile.value, 1, made, problem);
    return move_by_tiles(board, move->typed_tiles.items, move->typed_tiles.count, made, problem);
}

static void reply_with_ack(const struct call *call)
{
    const struct attempt *attempt = call->session->attempt;
    struct ack_response ack = {.seq = call->session->seq,
                               .moves = attempt->moves,
                               .solved = board_is_solved(attempt->board)};
    send_reply(call, (struct response){.type = RESPONSE_ACK, .as.ack = ack});
}

static void announce_win(struct hub *hub, struct session *session)
{
    struct response solved = {.type = RESPONSE_SOLVED,
                              .as.solved = attempt_result(session->attempt, session->name)};
    hub->solves++;
    struct result_id id;
    if (keeping_name_result(hub, session, &id))
        solved.as.solved.result = id.text;
    solved.as.solved.bot = session->bot != NULL;
    if (session->attempt->is_race)
        race_finish(hub, session, solved);
    else if (session->seat.room)
        room_announce(hub, session, solved);
    else
        lobby_announce(hub, session, solved);
    if (solved.as.solved.result)
        keeping_save(hub, session, id);
    par_offer(hub, session);
}

bool play_move(const struct call *call)
{
    const struct move_request *move = &call->as->move;
    if (!check_has_game(call) || !check_seq(call, move) || !play_check_in_play(call))
        return false;

    struct attempt *attempt = call->session->attempt;
    struct path made = {0};
    bool moved = make_moves(attempt->board, move, &made, call->problem);
    if (moved)
        attempt_note_moves(attempt, &made, &call->hub->move_pool, call->hub->now);
    path_free(&made);
    if (!moved)
        return false;

    call->session->seq++;
    if (move->brief)
        reply_with_ack(call);
    else
        reply_with_state(call);
    if (board_is_solved(attempt->board))
        announce_win(call->hub, call->session);
    else if (attempt->is_race)
        progress_schedule(call->hub, call->session->seat.room);
    return true;
}

bool play_state(const struct call *call)
{
    return check_has_game(call) && reply_with_state(call);
}

bool play_undo(const struct call *call)
{
    if (!check_not_racing(call) || !play_check_in_play(call) ||
        !attempt_undo(call->session->attempt, call->problem))
        return false;
    call->session->seq++;
    return reply_with_state(call);
}

bool play_restart(const struct call *call)
{
    if (!check_not_racing(call) || !check_has_game(call))
        return false;
    session_begin(call->hub, call->session,
                  attempt_create_again(call->session->attempt, call->hub->now));
    return reply_with_state(call);
}

bool play_next_game(const struct session *session, struct request *request)
{
    const struct attempt *won = session->attempt;
    if (!won || won->is_race || !board_is_solved(won->board))
        return false;
    *request = (struct request){
        .type = REQUEST_NEW,
        .as.new_game.deal = {.size = {.rows = won->deal.rows, .cols = won->deal.cols},
                             .shuffle = {won->deal.shuffle > 0, won->deal.shuffle}},
    };
    return true;
}
