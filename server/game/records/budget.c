#include "server/game/records/budget.h"

#include <stdlib.h>

#include "common/render.h"

// Past this many addresses, the oldest begins a new day early.
enum {
    MAX_DAYS = 100000
};

struct budget_day {
    struct portion spent;
    struct alarm end;
    TAILQ_ENTRY(budget_day) by_age;
};

void budget_init(struct budget *budget, struct runtime *runtime, struct budget_limit limit)
{
    *budget = (struct budget){.runtime = runtime, .limit = limit};
    TAILQ_INIT(&budget->days);
}

static void end_day(struct budget *budget, struct budget_day *day)
{
    portion_release(&day->spent);
    alarm_cancel(&budget->runtime->alarms, &day->end);
    TAILQ_REMOVE(&budget->days, day, by_age);
    budget->day_count--;
    free(day);
}

void budget_free(struct budget *budget)
{
    struct budget_day *next = TAILQ_FIRST(&budget->days);
    for (struct budget_day *day = next; day; day = next) {
        next = TAILQ_NEXT(day, by_age);
        end_day(budget, day);
    }
}

static void on_day_over(struct alarm *alarm, void *budget)
{
    end_day(budget, CONTAINER_OF(alarm, struct budget_day, end));
}

static struct portion *begin_day(struct budget *budget)
{
    if (budget->day_count == MAX_DAYS)
        end_day(budget, TAILQ_FIRST(&budget->days));
    struct budget_day *day = memory_zeroed(sizeof *day);
    TAILQ_INSERT_TAIL(&budget->days, day, by_age);
    budget->day_count++;
    alarm_set(&budget->runtime->alarms, &day->end, budget->runtime->now + MS_A_DAY, on_day_over,
              budget);
    return &day->spent;
}

bool budget_spend(struct budget *budget, uint64_t address, int64_t bytes)
{
    const struct budget_limit *limit = &budget->limit;
    if (!limit->daily_bytes || address == limit->exempt[0] || address == limit->exempt[1])
        return true;
    const struct share *share = shares_find(&budget->shares, address);
    struct portion *spent = share ? TAILQ_FIRST(&share->portions) : begin_day(budget);
    if (spent->amount >= limit->daily_bytes)
        return false;
    shares_take(&budget->shares, spent, address, spent->amount + bytes);
    return true;
}
