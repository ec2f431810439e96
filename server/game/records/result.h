// How an attempt ended, in the form that is stored. The game never edits a result once it has
// handed it over, but the store may: it unranks a repeat, and empties one that an operator removes.
#pragma once

#include "server/game/play/attempt.h"

struct result_id {
    char text[RESULT_ID_LENGTH + 1];
};

struct result {
    struct result_id id;
    struct digest player;
    char name[NAME_MAX_BYTES + 1];
    struct deal deal;
    char daily[DATE_BYTES];
    // The result owns these two. Both are NULL for an attempt that was given up, and the history is
    // also NULL if it was too long to keep.
    struct board *start;
    struct timed_move *history;
    int64_t moves;
    int64_t elapsed_ms;
    int64_t total_ms;
    int64_t unix_ms;
    // These four are its ranking. The reason is a word of the protocol, or empty.
    char reason[16];
    bool is_averaged;
    enum rank size_rank;
    enum rank seed_rank;
    bool is_contest;
    bool is_by_program;              // Its session said so, or no person has its pace.
    struct challenge_code challenge; // This is empty unless that code dealt its board.
};

// The time comes first in an id, so that ids break ties by age and land side by side in an index.
struct result_id result_draw_id(struct runtime *runtime);
struct result_id result_draw_id_at(struct runtime *runtime, int64_t unix_ms);
// Every id that was drawn by this time sorts before the text that this returns, and no other does.
struct result_id result_id_after(int64_t unix_ms);

// An attempt that is not complete counts as given up. The caller adds the id, the player and the
// name.
struct result result_of_attempt(const struct attempt *attempt, const struct runtime *runtime);

// Whether its moves were kept, and really solve its board.
bool result_has_sound_moves(const struct result *result);
// The answer borrows from the arena.
struct history_text result_describe_moves(const struct result *result, struct arena *arena);

// The result is a solve, and `name` is its player's or empty. The message borrows from all three.
struct replay_response result_replay_message(const struct result *result, const char *name,
                                             struct history_text moves);

struct result result_clone(const struct result *result);
void result_free(struct result *result);
