// What a session has been told about the board that it has just solved. A link that comes back gets
// all of it again as one `recap`, since the first telling may have gone into a dead socket.
#pragma once

#include "server/game/play/attempt.h"

struct win {
    char result[RESULT_ID_LENGTH + 1]; // It is empty if the solve is not kept.
    enum unranked unranked;
    int64_t place;
    bool is_saved;
    bool is_best_time;
    bool is_fastest;
    bool is_shortest;
    int64_t par; // It is 0 until it is known.
    bool is_par_optimal;
};

// The message borrows from the win.
struct response win_recap_message(const struct win *win, const struct attempt *attempt);
