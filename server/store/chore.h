// Work on the records for an operator. A chore may take long, so the store does a little of it at a
// time, between the players' saves and queries.
#pragma once

#include "server/game/records/store_task.h"

enum chore_kind {
    CHORE_FIND_PLAYER, // It goes by `result`, or by `player.id` if that is empty.
    CHORE_RULE,        // It is done once the ruling is stored, and has been applied to everything.
    CHORE_REMOVE_RESULT,
    CHORE_PRUNE,
    CHORE_HEAR, // The store makes this one itself, for a ruling from another machine.
};

struct prune {
    int64_t before_unix_ms; // The caller fills in only this one.
    int64_t last_row;
    int64_t deleted;
    int64_t emptied;
    int64_t bytes_before;
    int64_t bytes_after;
};

enum chore_stage {
    CHORE_NEW,
    CHORE_WRITING,
    CHORE_WRITTEN, // It waits for the file to be cleared of what was deleted.
    CHORE_DONE,
};

// The caller zeroes it, owns it, and lends it to the store until `done`.
struct chore {
    enum chore_kind kind;
    void *context;
    void (*done)(struct chore *chore); // This runs on the loop.
    struct result_id result;
    struct player_task player;
    struct ruling ruling;
    struct prune prune;
    char error[200]; // It is empty if all went well.

    enum chore_stage stage;
    STAILQ_ENTRY(chore) in_store;
};

STAILQ_HEAD(chore_queue, chore);
