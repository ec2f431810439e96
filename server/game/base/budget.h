// How much each address may use, in a period, of something that cannot be taken back, such as disk.
#pragma once

#include "common/shares.h"
#include "server/game/base/runtime.h"

struct budget_limit {
    int64_t amount; // 0 is no limit.
    int64_t period_ms;
    uint64_t exempt[2]; // These addresses have no limit.
};

struct budget {
    struct runtime *runtime;
    struct budget_limit limit;
    struct shares shares;
    TAILQ_HEAD(, budget_period) periods; // The oldest is first.
};

void budget_init(struct budget *budget, struct runtime *runtime, struct budget_limit limit);
void budget_free(struct budget *budget);

// Counts the amount against the address, or returns false if it has used up its budget. An
// address's period begins with the first thing that it spends.
bool budget_spend(struct budget *budget, uint64_t address, int64_t amount);
