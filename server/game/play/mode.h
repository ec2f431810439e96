// The ways to play. A mode says what is dealt, what a viewer may see, and where it ranks.
#pragma once

#include "protocol/messages/request.h"
#include "server/game/play/daily.h"

struct challenge_code {
    char text[CHALLENGE_CODE_LENGTH + 1];
};

// What one attempt sets out to solve.
struct puzzle {
    const struct mode *mode;
    struct deal deal; // The seed is empty for a layout.
    bool is_seed_chosen;
    bool is_seed_hidden;
    char daily[DATE_BYTES];          // This is empty unless it is a daily puzzle.
    struct challenge_code challenge; // This is empty unless that code dealt it.
    struct board *start; // The puzzle owns it. It may be NULL until the puzzle has been dealt.
};

struct mode {
    // Fills in whatever the player did not choose: the seed, and then the start board.
    void (*deal)(struct puzzle *puzzle, struct runtime *runtime);
    bool hides_seed;
    // In a race, the clock runs from the deal. Otherwise it runs from the first move.
    bool is_race;
    // Why this mode stays off its size's leaderboard, or RANKED if it does not.
    enum unranked unranked;
};

extern const struct mode mode_practice, mode_layout, mode_daily, mode_challenge, mode_race;

// Deals the size, seed or layout that a request asks for.
bool puzzle_from_request(struct puzzle *puzzle, const struct new_request *request,
                         struct runtime *runtime, struct problem *problem);
// Deals a board that others play too. `named` has the deal, with its seed, and perhaps a date or a
// challenge's code. If it has a start board, that is copied.
struct puzzle puzzle_of_contest(const struct puzzle *named, struct runtime *runtime);
// Deals the daily puzzle of today or of an earlier date, at the size that the request asks for.
bool puzzle_of_date(struct puzzle *puzzle, const struct new_request *request, const char *date,
                    struct runtime *runtime, struct problem *problem);
// Deals a puzzle of which only the mode, the size and the player's choices are filled in.
void puzzle_deal(struct puzzle *puzzle, struct runtime *runtime);

// Gives the puzzle the mode in which it is played alone. Stored formats name no mode, and a race
// cannot go on outside its room.
void puzzle_make_solo(struct puzzle *puzzle);

// A contest is timed from first sight, since others play the same board. The rest is practice.
bool puzzle_is_contest(const struct puzzle *puzzle);

// First tries go by seed, so a challenge on a layout needs one. No player can type this one, since
// theirs are in lower case, and it is never shown, since it deals another board.
void puzzle_make_up_seed(struct deal *deal, const struct challenge_code *code);
bool puzzle_is_seed_made_up(const struct deal *deal);

// Returns NULL if there is no seed, or if nobody may see it yet.
const char *puzzle_visible_seed(const struct puzzle *puzzle);

struct puzzle puzzle_clone(const struct puzzle *puzzle);
void puzzle_free(struct puzzle *puzzle);
