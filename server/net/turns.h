// Shares the loop's time among addresses. Work that comes from a client runs at once while the loop
// has time to spare. Otherwise it waits for its turn, and whoever has used least time goes first.
#pragma once

#include "common/shares.h"

// One source of work, such as a connection. A zeroed turn has not joined.
struct turn {
    struct portion portion;
    // Does a short slice of the work. It may not free the turn.
    void (*run)(struct turn *turn);
};

struct turns {
    struct shares shares;
    uint64_t round_ends_ns; // This is 0 between rounds.
};

// Joining again changes the address.
void turns_join(struct turns *turns, struct turn *turn, uint64_t address,
                void (*run)(struct turn *turn));
void turn_leave(struct turn *turn);

// Whether work that has just arrived may run without waiting. The time is from uv_hrtime().
bool turns_have_time(struct turns *turns, uint64_t now_ns);
// Pays for such work, which began at `start_ns` and has just ended. Returns the time now.
uint64_t turn_charge(struct turn *turn, uint64_t start_ns);
void turn_set_waiting(struct turn *turn, bool is_waiting);

bool turns_are_waiting(const struct turns *turns);
// Runs waiting turns for one round. The loop then writes its output and polls again.
void turns_run(struct turns *turns);
// Call this whenever the loop is about to poll.
void turns_end_round(struct turns *turns);
