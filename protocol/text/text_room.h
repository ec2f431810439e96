// Rooms and results, as text mode shows them.
#pragma once

#include "protocol/messages/response.h"
#include "protocol/text/report.h"

// A ghost that looks at its board for longer than this seems broken, unless it is explained.
enum {
    LONG_LOOK_MS = 3000
};
// Adds a line if the room has such a ghost.
void text_room_explain_ghost(const struct room_response *room, struct buffer *out);

// The columns of both tables below. Only a room's has each player's status.
enum {
    ROOM_TIME_COLUMN = REPORT_NAME + 1,
    ROOM_MOVES_COLUMN,
    ROOM_WINS_COLUMN,
    ROOM_STATUS_COLUMN,
    ROOM_LAG_COLUMN,
};

void text_room_encode(const struct response *response, struct buffer *out);
void text_room_results(const struct results_response *results, struct report *report);

// A room between races, for a screen that is redrawn: the standings, if `results` has any, and then
// everyone else, each with whether they are ready. The report borrows from `room`.
void text_room_table(const struct room_response *room, const struct results_response *results,
                     const char *reader, struct report *report);
