#include "client/state/feed.h"

#include <stdio.h>

#include "common/ascii.h"
#include "protocol/text/text.h"

void feed_scroll_page(struct feed *feed, int lines)
{
    int breaks = 0;
    for (size_t i = 0; i < feed->page.length; i++)
        breaks += feed->page.bytes[i] == '\n';
    if (feed->page_scroll + lines >= 0 && feed->page_scroll + lines <= breaks)
        feed->page_scroll += lines;
}

void feed_show_page(struct feed *feed, const char *text)
{
    feed->page.length = 0;
    feed->page_scroll = 0;
    buffer_add_text(&feed->page, text);
    buffer_text(&feed->page);
}

void feed_add(struct feed *feed, const char *line)
{
    memmove(feed->lines[1], feed->lines[0], sizeof feed->lines - sizeof feed->lines[0]);
    snprintf(feed->lines[0], sizeof feed->lines[0], "%s", line);
    memmove(&feed->is_verdict[1], feed->is_verdict, sizeof feed->is_verdict - sizeof(bool));
    feed->is_verdict[0] = false;
}

void feed_add_verdict(struct feed *feed, const char *line)
{
    feed_add(feed, line);
    feed->is_verdict[0] = true;
}

void feed_drop_verdicts(struct feed *feed)
{
    int kept = 0;
    for (int i = 0; i < FEED_LENGTH; i++)
        if (!feed->is_verdict[i])
            memmove(feed->lines[kept++], feed->lines[i], sizeof feed->lines[0]);
    while (kept < FEED_LENGTH)
        feed->lines[kept++][0] = '\0';
    memset(feed->is_verdict, 0, sizeof feed->is_verdict);
}

static bool is_verdict(const struct response *response)
{
    return response->type == RESPONSE_PAR || response->type == RESPONSE_BEST ||
           (response->type == RESPONSE_SOLVED && response->as.solved.place);
}

void feed_add_response(struct feed *feed, const struct response *response)
{
    struct buffer words = {0};
    text_encode_response(response, &words);
    buffer_text(&words);
    const char *text = ascii_trim(words.bytes);
    if (strchr(text, '\n'))
        feed_show_page(feed, text);
    else if (is_verdict(response))
        feed_add_verdict(feed, text);
    else if (*text)
        feed_add(feed, text);
    buffer_free(&words);
}
