#include "server/net/turns.h"

#include <uv.h>

#include "common/memory.h"

// A newly arrived request waits for about this long at most, plus the one request that overruns it.
enum {
    ROUND_NS = 1000 * 1000
};

void turns_join(struct turns *turns, struct turn *turn, uint64_t address,
                void (*run)(struct turn *turn))
{
    turn->run = run;
    shares_take(&turns->shares, &turn->portion, address, 1);
}

void turn_leave(struct turn *turn)
{
    portion_release(&turn->portion);
}

bool turns_have_time(struct turns *turns, uint64_t now_ns)
{
    if (!turns->round_ends_ns)
        turns->round_ends_ns = now_ns + ROUND_NS;
    return now_ns < turns->round_ends_ns && !turns_are_waiting(turns);
}

void turn_set_waiting(struct turn *turn, bool is_waiting)
{
    portion_set_waiting(&turn->portion, is_waiting);
}

uint64_t turn_charge(struct turn *turn, uint64_t start_ns)
{
    uint64_t now_ns = uv_hrtime();
    portion_charge(&turn->portion, (int64_t)(now_ns - start_ns));
    return now_ns;
}

bool turns_are_waiting(const struct turns *turns)
{
    return shares_next_turn(&turns->shares) != NULL;
}

void turns_run(struct turns *turns)
{
    uint64_t now_ns = uv_hrtime();
    uint64_t ends_ns = now_ns + ROUND_NS;
    while (turns_are_waiting(turns) && now_ns < ends_ns) {
        struct turn *turn = CONTAINER_OF(shares_next_turn(&turns->shares), struct turn, portion);
        turn_set_waiting(turn, false);
        turn->run(turn);
        now_ns = turn_charge(turn, now_ns);
    }
}

void turns_end_round(struct turns *turns)
{
    turns->round_ends_ns = 0;
}
