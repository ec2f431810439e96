// How an attempt ended, in the form that is kept. It never changes once made.
#pragma once

#include "common/deal.h"
#include "protocol/messages/values.h"

enum {
    DATE_BYTES = sizeof "2027-01-31",
    DIGEST_LENGTH = 32,
};

struct timed_move {
    uint32_t direction : 2;
    uint32_t ms : 30; // since the deal; stops growing after twelve days
};

struct result_id {
    char text[19];
};

// A one-way hash, in hex. A key's digest is what the records know a player by.
struct digest {
    char text[DIGEST_LENGTH + 1];
};

// These numbers are stored.
enum rank {
    RANK_NONE = 0,
    RANK_BY_MOVES = 1,
    RANK_BY_BOTH = 2,
};

struct result {
    struct result_id id;
    struct digest player;
    char name[NAME_MAX_BYTES + 1];
    struct deal deal;
    char daily[DATE_BYTES];
    struct board *start;        // owned; NULL for an attempt that was given up
    struct timed_move *history; // owned, `moves` long; NULL then too, or if it was too long
    int64_t moves;
    int64_t elapsed_ms;
    int64_t total_ms;
    int64_t unix_ms;
    char reason[16]; // for not ranking, or empty
    bool is_averaged;
    enum rank size_rank;
    enum rank seed_rank; // if it proves to be the player's first attempt at the seed
};

// A board in progress, across a restart.
struct parked_game {
    struct digest token;
    int64_t seq;
    int64_t start_seq;
    struct result so_far; // with a start board, though it is not solved
};

struct result result_clone(const struct result *result);
void result_free(struct result *result);

// Whether the recorded moves are legal and pass through no win, and end as `is_solved` says.
bool result_is_sound(const struct result *result, bool is_solved);
