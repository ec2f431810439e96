// The store thread's slow work: chores, sweeps and the care of the file. Each turn of it takes a
// few milliseconds, and the players' saves and queries come between the turns.
#pragma once

#include "server/store/chore.h"
#include "server/store/file_care.h"

struct upkeep {
    struct file_care care;
    struct chore_queue chores;   // The store adds to these.
    struct chore_queue finished; // The store takes these.
    int64_t last_heard;          // The game knows of the rulings up to this number.
    bool has_sweeps;
    bool is_log_stale; // The write-ahead log may still hold something that has been erased.
    bool is_failing;
    struct chore *compacting;
    // These two are on the clock of uv_hrtime().
    uint64_t writes_at;
    uint64_t empties_log_at;
};

#define UPKEEP_IDLE UINT64_MAX

// `care` and `last_heard` have been filled in.
void upkeep_start(struct upkeep *upkeep);
// How long the next turn can wait, in nanoseconds, or UPKEEP_IDLE.
uint64_t upkeep_wait_ns(const struct upkeep *upkeep);
void upkeep_take_turn(struct upkeep *upkeep);
// Looks for rulings that have been copied from other machines, and finishes a CHORE_HEAR for each.
void upkeep_look_for_rulings(struct upkeep *upkeep);
// Stores the rulings that are waiting, and finishes every chore. Sweeps go on at the next start.
void upkeep_stop(struct upkeep *upkeep);
