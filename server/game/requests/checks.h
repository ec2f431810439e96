// The checks that several families of requests share. Each returns false with the problem set.
#pragma once

#include "server/game/requests/call.h"

bool check_not_racing(const struct call *call);
bool check_has_board(const struct call *call);
// The caller has a board, and it is neither solved nor stopped.
bool check_board_in_play(const struct call *call);

// The server will let a new race start.
bool check_not_draining(const struct call *call);

bool check_in_room(const struct call *call);
bool check_is_host(const struct call *call);
// The caller is the host, and no race is under way.
bool check_may_set_up(const struct call *call);
bool check_room_has_space(const struct call *call, const struct room *room, bool as_watcher);

// The server has a store, and `typed` is NULL or looks like an id, which is then copied. A refusal
// says that it is not `what`.
bool check_id(const struct call *call, const char *typed, const char *what, struct result_id *id);

// The server has a store, and `typed` is a challenge's code or its link. The code is then copied.
bool check_challenge_code(const struct call *call, const char *typed, struct challenge_code *code);
bool check_challenge_found(const struct call *call, const struct found_challenge *found);
