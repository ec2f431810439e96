// Only a key's first try at a seed, a challenge or a daily puzzle ranks, and its clock runs from
// when the key first saw the board. The store knows of finished tries and of first sights. This
// adds the boards that are being played just now.
#pragma once

#include "server/game/records/saves.h"

// What the session would get if it were dealt this board now.
struct next_try {
    bool is_repeat;
    struct maybe_int seen_ms_ago; // It is not given for a first sight, or for a repeat.
    // This other session of the key has the try, which is to be taken over as it stands.
    struct session *taken_from;
};

// Unless the session `goes_on`, a try that has been begun elsewhere leaves it only a repeat.
struct next_try first_try_judge(const struct runtime *runtime, const struct session *session,
                                const struct deal *deal, bool goes_on, struct first_try stored);

// Makes the attempt that was judged. The puzzle is named as for puzzle_of_contest().
struct attempt *first_try_create_attempt(struct sessions *sessions, const struct puzzle *named,
                                         struct next_try next);
