// Where an attempt counts, and why it does not. These are pure functions.
#pragma once

#include "server/game/play/mode.h"

// Everything about an attempt that its ranking depends on.
struct ranking_facts {
    // The reason that stands however well it is played, such as a chosen seed; or RANKED.
    enum unranked barred_by;
    int64_t move_requests; // Each move that brings its own time counts as one.
    bool is_contest;       // Its time runs from the first sight of the board.
    bool is_late;          // Its finish arrived too long after the player's own clock put it.
    bool is_repeat;        // Its key is known to have another try at this deal.
    bool is_assisted;
    bool has_undone;
    bool is_too_long; // Its moves could not all be kept.
    bool has_result;  // It has gone to the store already, or goes on somewhere else.
};

// Which orderings of a leaderboard a result enters. These numbers are stored.
enum rank {
    RANK_NONE = 0,
    RANK_BY_MOVES = 1,
    RANK_BY_BOTH = 2,
};

struct ranking {
    enum unranked reason; // Why it is not on its size's leaderboard by time, or RANKED.
    enum rank size_rank;
    // The store takes this away if the player proves to have tried the seed before.
    enum rank seed_rank;
    bool is_averaged; // It counts in the player's averages, as a time or as a DNF.
};

// What bars every attempt at this puzzle, or RANKED.
enum unranked ranking_bar_of(const struct puzzle *puzzle);
// Whether that is only its being a chosen seed, a challenge or a daily puzzle.
bool ranking_is_contest_bar(enum unranked barred_by);

// Why an attempt can rank nowhere, however it ends; or RANKED.
enum unranked ranking_lost_by(const struct ranking_facts *facts);

struct ranking ranking_of(const struct ranking_facts *facts, bool is_complete);
