// Disk cannot be taken back, so each address may store only so much in a day.
#pragma once

#include "common/shares.h"
#include "server/game/base/runtime.h"

struct budget_limit {
    int64_t daily_bytes; // 0 is no limit.
    uint64_t exempt[2];  // These addresses are the server's own.
};

struct budget {
    struct runtime *runtime;
    struct budget_limit limit;
    struct shares shares;
    TAILQ_HEAD(, budget_day) days; // The oldest is first.
    int day_count;
};

void budget_init(struct budget *budget, struct runtime *runtime, struct budget_limit limit);
void budget_free(struct budget *budget);

// Counts the bytes against the address, or returns false if it has used up its day's budget. An
// address's day is the 24 hours from the first thing that it stores.
bool budget_spend(struct budget *budget, uint64_t address, int64_t bytes);
