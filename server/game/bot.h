// Rivals that the server plays. A bot is a session with no link, and moves by the same requests
// as anyone.
#pragma once

#include "server/game/room.h"

enum {
    MAX_BOTS = 1000,
    ROOM_MAX_BOTS = 10
};

// `room` is NULL for one that is yet to be made.
bool bot_check_space(const struct hub *hub, const struct room *room, struct problem *problem);

// Seats a new bot. It ends with session_destroy().
struct session *bot_create(struct hub *hub, struct room *room, const struct bot_request *request);

// Makes a bot that replays a copy of `result`, as the room's ghost in place of any before.
void bot_seat_ghost(struct hub *hub, struct room *room, const struct result *result);
const struct result *bot_ghost_result(const struct session *ghost);

// The bot has been given its race board.
void bot_go(struct hub *hub, struct session *session);

// Does nothing to a person.
void bot_release(struct hub *hub, struct session *session);
