// Rivals that the server plays. A bot is a session with no link, and moves by the same requests
// as anyone.
#pragma once

#include "server/game/room.h"

enum {
    MAX_BOTS = 1000,
    ROOM_MAX_BOTS = 10
};

bool bot_check_space(const struct hub *hub, const struct room *room, struct problem *problem);

// Seats a new bot. It ends with session_destroy().
struct session *bot_create(struct hub *hub, struct room *room, const struct bot_request *request);

// The bot has been given its race board.
void bot_go(struct hub *hub, struct session *session);

// Does nothing to a person.
void bot_release(struct hub *hub, struct session *session);
