// Each player's best results at each size, which are that size's leaderboards. They are kept up to
// date with `results`. All that writes here is for within a transaction.
#pragma once

#include "server/game/records/result.h"
#include "server/store/database.h"

// What a leaderboard is ordered by.
enum score {
    SCORE_TOTAL_MS,
    SCORE_ELAPSED_MS,
    SCORE_MOVES,
    SCORE_COUNT,
};

enum score score_for(enum measure by, enum clock_start clock);
// Whether a result of this rank is on the leaderboards that go by this score.
bool score_admits(enum score score, enum rank rank);

// A leaderboard's name in the column `measure`.
const char *bests_measure(enum score score, bool has_only_people);

// Returns whether the result is the player's best by this score, counting those of programs.
bool bests_offer(struct database *database, int64_t player, const struct result *result,
                 enum score score);
// Works out a player's bests at one size from their results, the best averages included.
void bests_find_again(struct database *database, int64_t player, const struct deal *size);
void bests_delete(struct database *database, int64_t player, const struct deal *size);
