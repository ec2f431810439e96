#include "server/game/attempt.h"

#include <stdlib.h>

enum {
    ALWAYS_RECORDED = 2000,
    POOL_MAX_MOVES = 64 * 1024 * 1024,
    RECORD_MIN_LIMIT = 10000,
    RECORD_MAX_MS = (1 << 30) - 1
};

struct attempt *attempt_create(struct board *start, const struct deal *deal, enum unranked origin,
                               int64_t now)
{
    struct attempt *attempt = memory_zeroed(sizeof *attempt);
    attempt->deal = deal ? *deal : (struct deal){.rows = start->rows, .cols = start->cols};
    attempt->origin = origin;
    attempt->start = start;
    attempt->board = board_clone(start);
    attempt->dealt_at = now;
    return attempt;
}

struct attempt *attempt_create_race(const struct board *start, const struct deal *deal,
                                    enum unranked origin, int64_t now)
{
    struct attempt *attempt = attempt_create(board_clone(start), deal, origin, now);
    attempt->is_seed_secret = attempt->is_race = attempt->has_started = true;
    attempt->started_at = now;
    return attempt;
}

struct attempt *attempt_create_again(const struct attempt *before, int64_t now)
{
    struct attempt *attempt =
        attempt_create(board_clone(before->start), &before->deal, UNRANKED_REPEAT, now);
    attempt->is_seed_secret = before->is_seed_secret;
    memcpy(attempt->daily, before->daily, sizeof attempt->daily);
    return attempt;
}

void attempt_stop(struct attempt *attempt, int64_t now)
{
    attempt->is_stopped = true;
    attempt->ended_at = now;
}

static void drop_record(struct attempt *attempt)
{
    if (attempt->history)
        attempt->pool->moves -= attempt->record_capacity;
    free(attempt->history);
    attempt->history = NULL;
}

void attempt_destroy(struct attempt *attempt)
{
    if (!attempt)
        return;
    free(attempt->start);
    free(attempt->board);
    drop_record(attempt);
    path_free(&attempt->plan);
    free(attempt);
}

// Over four times what the fastest people need, at every size.
static size_t record_limit(const struct board *board)
{
    int limit = 4 * board_cells(board) * (board->rows + board->cols);
    return limit > RECORD_MIN_LIMIT ? (size_t)limit : RECORD_MIN_LIMIT;
}

static void record_moves(struct attempt *attempt, const struct path *made, int64_t now)
{
    size_t length = (size_t)attempt->moves + made->length;
    bool must_grow = length > attempt->record_capacity;
    if (length > record_limit(attempt->board) ||
        (must_grow && length > ALWAYS_RECORDED && attempt->pool->moves > POOL_MAX_MOVES))
        attempt->is_unrecorded = true;
    if (attempt->is_unrecorded) {
        drop_record(attempt);
        return;
    }
    if (must_grow) {
        size_t capacity = length + length / 2 + 16;
        attempt->pool->moves += capacity - attempt->record_capacity;
        attempt->record_capacity = capacity;
        attempt->history = memory_resize(attempt->history, capacity * sizeof *attempt->history);
    }

    int64_t ms = now - attempt->dealt_at;
    for (size_t i = 0; i < made->length; i++)
        attempt->history[(size_t)attempt->moves + i] = (struct timed_move){
            .direction = made->steps[i], .ms = ms < RECORD_MAX_MS ? (uint32_t)ms : RECORD_MAX_MS};
}

static void follow_plan(struct path *plan, enum direction made)
{
    bool is_followed = plan->length > 0 && plan->steps[plan->length - 1] == made;
    plan->length = is_followed ? plan->length - 1 : 0;
}

void attempt_keep_plan(struct attempt *attempt, const struct path *solution)
{
    attempt->plan.length = 0;
    for (size_t i = solution->length; i > 0; i--)
        path_add(&attempt->plan, solution->steps[i - 1]);
}

void attempt_note_moves(struct attempt *attempt, const struct path *made, struct record_pool *pool,
                        int64_t now)
{
    attempt->pool = pool;
    attempt->requests++;
    if (!attempt->has_started)
        attempt->started_at = now;
    attempt->has_started = true;
    if (board_is_solved(attempt->board))
        attempt->ended_at = now;

    record_moves(attempt, made, now);
    for (size_t i = 0; i < made->length; i++) {
        attempt->slides += attempt->moves == 0 || made->steps[i] != attempt->last_direction;
        attempt->last_direction = made->steps[i];
        attempt->moves++;
        follow_plan(&attempt->plan, made->steps[i]);
    }
}

bool attempt_undo(struct attempt *attempt, struct problem *problem)
{
    if (attempt->moves == 0)
        return REFUSE(problem, ERROR_ILLEGAL_MOVE, "There is no move to undo. Make one first.");
    if (attempt->is_unrecorded)
        return REFUSE(problem, ERROR_NOT_ALLOWED,
                      "This game is too long for its moves to be kept. Play on, or restart.");

    attempt->has_undone = true;
    enum direction undone = attempt->history[--attempt->moves].direction;
    board_move(attempt->board, direction_opposite(undone));
    follow_plan(&attempt->plan, direction_opposite(undone));
    if (attempt->moves > 0)
        attempt->last_direction = attempt->history[attempt->moves - 1].direction;
    attempt->slides -= attempt->moves == 0 || attempt->last_direction != undone;
    return true;
}

enum unranked attempt_verdict(const struct attempt *attempt)
{
    if (attempt->is_assisted)
        return UNRANKED_ASSISTED;
    if (attempt->has_undone)
        return UNRANKED_UNDO;
    if (attempt->is_unrecorded)
        return UNRANKED_TOO_LONG;
    if (attempt->origin == RANKED && attempt->requests == 1)
        return UNRANKED_ONE_REQUEST;
    return attempt->origin;
}

static const char *seed_of(const struct attempt *attempt)
{
    return attempt->deal.seed[0] && !attempt->is_seed_secret ? attempt->deal.seed : NULL;
}

struct state_response attempt_state(const struct attempt *attempt, int64_t seq, int64_t now)
{
    int64_t until = attempt_is_over(attempt) ? attempt->ended_at : now;
    return (struct state_response){
        .rows = attempt->board->rows,
        .cols = attempt->board->cols,
        .tiles = tiles_of(attempt->board),
        .seed = seed_of(attempt),
        .shuffle = attempt->deal.shuffle,
        .seq = seq,
        .moves = attempt->moves,
        .slides = attempt->slides,
        .elapsed_ms = attempt->has_started ? until - attempt->started_at : 0,
        .solved = board_is_solved(attempt->board),
        .race = attempt->is_race,
        .stopped = attempt->is_stopped,
        .daily = attempt->daily[0] ? attempt->daily : NULL,
    };
}

struct solved_response attempt_result(const struct attempt *attempt, const char *player)
{
    return (struct solved_response){
        .player = player,
        .rows = attempt->board->rows,
        .cols = attempt->board->cols,
        .seed = seed_of(attempt),
        .shuffle = attempt->deal.shuffle,
        .moves = attempt->moves,
        .slides = attempt->slides,
        .elapsed_ms = attempt->ended_at - attempt->started_at,
        .total_ms = attempt->ended_at - attempt->dealt_at,
        .assisted = attempt->is_assisted,
        .daily = attempt->daily[0] ? attempt->daily : NULL,
        .ranked = attempt_verdict(attempt) == RANKED,
        .reason = unranked_terms[attempt_verdict(attempt)].word,
    };
}
