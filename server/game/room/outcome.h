// A finished race: who raced, and how each did. It is plain data in one block of memory, and
// points to no session, so it outlasts the racers.
#pragma once

#include "common/deal.h"
#include "protocol/messages/response.h"
#include "server/game/base/digest.h"

enum {
    ROOM_MAX_RACERS = 100
};

struct racer_outcome {
    struct digest player; // It is empty for a bot, and on a server with no store.
    char handle[NAME_MAX_BYTES + 1];
    bool is_bot;
    enum racer_status status;
    int64_t place; // It is 0 for someone who did not finish.
    int64_t moves;
    int64_t elapsed_ms;
    int64_t percent;
    int64_t wins; // These are their wins in the room so far, with this race.
};

struct race_outcome {
    struct deal deal;
    bool is_seed_chosen;
    int count;
    struct racer_outcome racers[]; // The winner comes first.
};

// The `results` message, with the list that it points to. It borrows from the outcome.
struct results_message {
    struct response response;
    struct standing standings[ROOM_MAX_RACERS];
};

void race_outcome_describe(const struct race_outcome *outcome, struct results_message *message);
