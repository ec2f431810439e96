// The last few lines of chat and news, shown below the board.
#pragma once

#include "protocol/messages/values.h"

enum {
    FEED_LENGTH = 12,
    FEED_LINE_BYTES = 4 * CHAT_MAX_CHARACTERS + NAME_MAX_BYTES + 8,
};

// A zeroed feed is empty.
struct feed {
    char lines[FEED_LENGTH][FEED_LINE_BYTES]; // newest first
    bool is_verdict[FEED_LENGTH];             // of each line
};

void feed_add(struct feed *feed, const char *line);

// A verdict says how a board or a race went, and would mislead under the next one.
void feed_add_line(struct feed *feed, const char *line, bool is_verdict);
void feed_drop_verdicts(struct feed *feed);
