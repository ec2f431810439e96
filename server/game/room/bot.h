// Rivals that the server plays. A bot is a session with no link, and moves by the same requests
// as anyone.
#pragma once

#include "server/game/room/room.h"
#include "server/game/solver/solver_queue.h"

enum {
    MAX_BOTS = 1000,
    ROOM_MAX_BOTS = 10
};

struct bots {
    struct sessions *sessions;
    struct solver_queue *solver;
    // This is a bot's way into the hub, as a link is a person's.
    void (*submit)(void *context, struct session *session, const struct request *request);
    void *submit_context;
    TAILQ_HEAD(, bot) by_age;
    struct shares shares;
    int count;
};

// `room` is NULL for one that is yet to be made. There is space if another bot could give way.
bool bots_check_space(const struct bots *bots, const struct room *room, const struct session *asker,
                      struct problem *problem);
// The bot that must end before the asker adds one. It is NULL if there is space already, or if no
// bot has to give way.
struct session *bots_first_to_go(const struct bots *bots, const struct session *asker);

// Each of these seats a new bot, which is ready to race.
struct session *bot_add(struct bots *bots, struct room *room, uint64_t address,
                        const struct bot_request *request);
// The room has no ghost. This one replays a copy of `result`.
struct session *bot_add_ghost(struct bots *bots, struct room *room, uint64_t address,
                              const struct result *result);
void bot_rename_ghost(struct bots *bots, struct session *ghost, const char *player_name);

// These two carry a bot across a restart. The second returns NULL if there is no space for it.
void bot_describe(const struct session *session, struct seat_snapshot *snapshot);
struct session *bot_restore(struct bots *bots, struct room *room,
                            const struct seat_snapshot *snapshot,
                            const struct result *ghost_result);

// The bot has been given its race board.
void bot_go(struct bots *bots, struct session *session);
// The bot has a board that it has not seen before. A ghost needs no plan for it.
void bot_plan(struct bots *bots, struct session *session);
void bot_take_plan(struct bots *bots, const struct search *search);

// Does nothing to a person.
void bot_release(struct bots *bots, struct session *session);
