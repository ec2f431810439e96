// A challenge as plain data. It gives a code to a deal whose seed is hidden, as a date does to the
// daily puzzle. Each key's first try at that deal, if the code dealt it, is that key's answer.
#pragma once

#include "server/game/records/result.h"

struct challenge {
    struct challenge_code code;
    struct digest owner;
    struct deal deal;
    char daily[DATE_BYTES];  // This is set if it was made from a solve of a daily puzzle.
    struct result_id result; // This is the solve that it was made from, or is empty.
    int64_t made_unix_ms;
    int64_t closes_unix_ms;
};

// A challenge as the store finds it for one player.
struct found_challenge {
    struct challenge challenge; // Its code is empty if there is no such challenge.
    char owner_name[NAME_MAX_BYTES + 1];
    int64_t answers; // The owner's own is not counted.
    bool is_tried;   // The player's first try at its deal is over.
};

// The message borrows from `found`.
struct challenge_response challenge_describe(const struct found_challenge *found,
                                             const struct digest *reader, int64_t unix_ms);

static inline const char *challenge_owner_name(const struct found_challenge *found)
{
    return found->owner_name[0] ? found->owner_name : "a guest";
}

static inline bool challenge_is_open(const struct challenge *challenge, int64_t unix_ms)
{
    return unix_ms < challenge->closes_unix_ms;
}
