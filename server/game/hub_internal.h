// The parts of the hub. Only the files beside this one, and requests/, see all of them together.
// The folders below those are each given just the parts that they need.
#pragma once

#include "server/game/records/queries.h"
#include "server/game/records/rulebook.h"
#include "server/game/room/announcements.h"
#include "server/game/room/challenge_ghost.h"
#include "server/game/room/lobby.h"
#include "server/game/room/public_rooms.h"
#include "server/game/room/referee.h"
#include "server/game/room/rooms_elsewhere.h"
#include "server/game/solver/par.h"

struct hub {
    struct runtime runtime;
    struct sessions sessions;
    struct away_list away;
    struct budget travel_budget;

    struct solver_queue solver;
    struct pars pars;
    struct raced_boards raced_boards;

    struct budget disk_budget;
    struct saves saves;
    struct updates updates;
    struct queries queries;
    struct rulebook rulebook;
    struct budget erasure_budget;
    int erasures_under_way; // These are the ones that players have asked for.

    struct rooms rooms;
    struct public_rooms public_rooms;
    struct rooms_elsewhere rooms_elsewhere;
    struct bots bots;
    struct challenge_ghosts challenge_ghosts;
    struct referee referee;
    struct lobby lobby;
    struct announcements announcements;

    int64_t online; // This counts the sessions that have a link.
    int64_t solves; // This counts every solve since the server started.
};
