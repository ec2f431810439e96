// Counts one shared resource by address, so that no one client can take all of it.
//
// For space, such as memory or a place in a table, each user of it has a portion with an amount.
// Once the space is full, the address that holds most gives way. For time, such as a thread's,
// portions wait for their turn, and the address that has used least goes first.
#pragma once

#include <sys/queue.h>

#include "common/heap.h"
#include "common/index.h"

// Lives inside whatever uses the resource, which releases it before going away. A zeroed portion is
// released.
struct portion {
    struct share *share;
    int64_t amount;
    TAILQ_ENTRY(portion) in_share;
    TAILQ_ENTRY(portion) in_line;
    bool is_waiting;
};

TAILQ_HEAD(portion_queue, portion);

// One address's part of the resource. It lasts for as long as it has a portion. Read it freely.
struct share {
    struct shares *shares;
    uint64_t address;
    struct index_entry by_address;

    struct portion_queue portions; // The oldest is first.
    int64_t held;
    struct heap_entry by_held;

    struct portion_queue line; // These portions are waiting for a turn.
    int64_t used;
    struct heap_entry by_used;
};

// A zeroed one is empty, and an empty one holds no memory.
struct shares {
    struct index by_address;
    struct heap by_held;
    struct heap by_used;
    int count; // This many addresses have a share.
    int64_t held;
    // Every address counts as having used at least this, so that nobody can save up turns.
    int64_t least_used;
};

// ---- Space.

// Takes the portion, or changes its address or its amount.
void shares_take(struct shares *shares, struct portion *portion, uint64_t address, int64_t amount);
// Does nothing to a portion that is released already.
void portion_release(struct portion *portion);

// Returns NULL for an address that has no portion.
struct share *shares_find(const struct shares *shares, uint64_t address);
int64_t shares_held_by(const struct shares *shares, uint64_t address);
// Returns NULL if there are no portions.
struct share *shares_largest(const struct shares *shares);

// Whether one address holds so much more than another that it should give up a place to it.
static inline bool shares_must_yield(int64_t held, int64_t held_by_other)
{
    return held > held_by_other + 1;
}

// This is the rule for space that cannot be taken back. An address may have more while it holds
// less than is still free, so it can take half, and there is nearly always some left for the next.
bool shares_has_room(const struct shares *shares, uint64_t address, int64_t limit);

// ---- Time. Each of these takes a portion that has been taken.

// Joins or leaves the line of the portion's address.
void portion_set_waiting(struct portion *portion, bool is_waiting);
// The waiting portion whose turn it is, or NULL.
struct portion *shares_next_turn(const struct shares *shares);
// Adds time that the portion has used, in any unit. Its address then waits the longer for its next.
void portion_charge(struct portion *portion, int64_t time);
