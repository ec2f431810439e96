#include "server/game/base/budget.h"

#include <stdlib.h>

// Past this many addresses, the oldest begins a new period early.
enum {
    MAX_ADDRESSES = 100000
};

struct budget_period {
    struct portion spent;
    struct alarm end;
    TAILQ_ENTRY(budget_period) by_age;
};

void budget_init(struct budget *budget, struct runtime *runtime, struct budget_limit limit)
{
    *budget = (struct budget){.runtime = runtime, .limit = limit};
    TAILQ_INIT(&budget->periods);
}

static void end_period(struct budget *budget, struct budget_period *period)
{
    portion_release(&period->spent);
    alarm_cancel(&budget->runtime->alarms, &period->end);
    TAILQ_REMOVE(&budget->periods, period, by_age);
    free(period);
}

void budget_free(struct budget *budget)
{
    struct budget_period *next = TAILQ_FIRST(&budget->periods);
    for (struct budget_period *period = next; period; period = next) {
        next = TAILQ_NEXT(period, by_age);
        end_period(budget, period);
    }
}

static void on_period_over(struct alarm *alarm, void *budget)
{
    end_period(budget, CONTAINER_OF(alarm, struct budget_period, end));
}

static struct portion *begin_period(struct budget *budget)
{
    if (budget->shares.count == MAX_ADDRESSES)
        end_period(budget, TAILQ_FIRST(&budget->periods));
    struct budget_period *period = memory_zeroed(sizeof *period);
    TAILQ_INSERT_TAIL(&budget->periods, period, by_age);
    alarm_set(&budget->runtime->alarms, &period->end,
              budget->runtime->now + budget->limit.period_ms, on_period_over, budget);
    return &period->spent;
}

bool budget_spend(struct budget *budget, uint64_t address, int64_t amount)
{
    const struct budget_limit *limit = &budget->limit;
    if (!limit->amount || address == limit->exempt[0] || address == limit->exempt[1])
        return true;
    const struct share *share = shares_find(&budget->shares, address);
    struct portion *spent = share ? TAILQ_FIRST(&share->portions) : begin_period(budget);
    if (spent->amount >= limit->amount)
        return false;
    shares_take(&budget->shares, spent, address, spent->amount + amount);
    return true;
}
