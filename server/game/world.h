// What the files of the hub share. Nothing outside server/game includes this.
#pragma once

#include "common/alarm.h"
#include "common/index.h"
#include "server/game/absence.h"
#include "server/game/attempt.h"
#include "server/game/errand.h"
#include "server/game/hub.h"
#include "server/game/keeping.h"
#include "server/game/live_boards.h"
#include "server/game/lobby.h"
#include "server/game/neighbours.h"
#include "server/game/par.h"
#include "server/game/send.h"

struct hub {
    struct hub_host host;
    struct hub_services services;
    struct neighbours neighbours;
    int64_t now;          // of the input being handled
    struct alarms alarms; // they ring with the hub as their context
    struct index names;
    struct index tokens;
    struct index rooms;
    struct absentees absentees;
    int64_t last_suffix; // given to a guest, or to a much-used name
    struct live_boards live_boards;
    struct errands errands;
    struct par_cache pars;
    int bots;
    TAILQ_HEAD(, bot) bots_by_age;
    int room_count;
    int64_t solves;
    int64_t races;
    struct keeping keeping;
    int queries; // with the store
    int64_t calendar_offset_ms;
    struct record_pool move_pool;
    struct lobby lobby;
    struct audience audience;
};

// One request on its way through its handler. A handler either replies and is true, or changes
// nothing and is false with the problem set.
struct call {
    struct hub *hub;
    struct session *session;
    struct request_id id;
    const union request_body *as;
    struct problem *problem;
};

// The one way in for requests, whether people's or bots'.
void hub_dispatch(struct hub *hub, struct session *session, const struct request *request);
