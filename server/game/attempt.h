// One try at one board: where it started, and each move with its time.
#pragma once

#include "common/deal.h"
#include "common/path.h"
#include "protocol/messages/response.h"
#include "server/game/records/result.h"

// Counts the memory of every attempt's record, to bound their sum.
struct record_pool {
    size_t moves; // that there is room for
};

struct attempt {
    struct deal deal; // its seed is empty for a layout
    bool is_seed_secret;
    char daily[DATE_BYTES]; // empty unless it is a daily puzzle
    enum unranked origin;   // RANKED for a first sight of a uniform deal that the server drew
    struct board *start;
    struct board *board;
    int64_t dealt_at;
    int64_t started_at; // once `has_started`
    int64_t ended_at;   // once it is over
    bool has_started;
    bool is_race;
    bool is_stopped; // by a forfeit or the time limit
    int64_t moves;
    int64_t slides;
    enum direction last_direction;
    struct timed_move *history; // `moves` long; NULL for good once `is_unrecorded`
    size_t record_capacity;
    struct record_pool *pool;
    struct path plan; // what is left of the solution that hints come from, last move first
    bool is_assisted;
    bool has_undone;
    bool is_filed;      // its outcome has gone to the store
    int64_t requests;   // that moved it
    bool is_unrecorded; // it outgrew its own limit, or the pool
};

static inline enum unranked attempt_origin(const struct deal *deal, bool is_seed_chosen)
{
    if (is_seed_chosen)
        return UNRANKED_CHOSEN_SEED;
    return deal->shuffle ? UNRANKED_SHUFFLE : RANKED;
}

// Takes ownership of `start`. `deal` is NULL for a layout.
struct attempt *attempt_create(struct board *start, const struct deal *deal, enum unranked origin,
                               int64_t now);
// A racer's own copy of the board, with the clock already running.
struct attempt *attempt_create_race(const struct board *start, const struct deal *deal,
                                    enum unranked origin, int64_t now);
// A repeat of the same board.
struct attempt *attempt_create_again(const struct attempt *before, int64_t now);
void attempt_destroy(struct attempt *attempt);

static inline bool attempt_is_over(const struct attempt *attempt)
{
    return attempt->is_stopped || board_is_solved(attempt->board);
}

void attempt_stop(struct attempt *attempt, int64_t now);

// Notes moves that have just been made on attempt->board.
void attempt_note_moves(struct attempt *attempt, const struct path *made, struct record_pool *pool,
                        int64_t now);
bool attempt_undo(struct attempt *attempt, struct problem *problem);

// A plan lasts for as long as it is followed.
void attempt_keep_plan(struct attempt *attempt, const struct path *solution);

// The attempt has a plan.
static inline enum direction attempt_planned_move(const struct attempt *attempt)
{
    return attempt->plan.steps[attempt->plan.length - 1];
}

enum unranked attempt_verdict(const struct attempt *attempt);

// These borrow from the attempt.
struct state_response attempt_state(const struct attempt *attempt, int64_t seq, int64_t now);
struct solved_response attempt_result(const struct attempt *attempt, const char *player);
