// What has been said and done lately, and the page that a long reply takes.
#pragma once

#include "common/buffer.h"
#include "protocol/messages/response.h"

enum {
    FEED_LENGTH = 12,
    FEED_LINE_BYTES = 4 * CHAT_MAX_CHARACTERS + NAME_MAX_BYTES + 8,
};

// A zeroed feed is empty.
struct feed {
    char lines[FEED_LENGTH][FEED_LINE_BYTES]; // newest first
    bool is_verdict[FEED_LENGTH];             // of each line
    struct buffer page;                       // shown over everything until the next key
    int page_scroll;                          // lines above the window
};

void feed_scroll_page(struct feed *feed, int lines);
void feed_show_page(struct feed *feed, const char *text);
void feed_add(struct feed *feed, const char *line);

// A verdict says how a board or a race went, and would mislead under the next one.
void feed_add_verdict(struct feed *feed, const char *line);
void feed_drop_verdicts(struct feed *feed);

// In text mode's words, so that any message can be shown. Several lines make a page.
void feed_add_response(struct feed *feed, const struct response *response);
