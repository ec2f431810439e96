#include "client/feed.h"

#include <stdio.h>

#include "common/ascii.h"
#include "protocol/text.h"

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
}

void feed_add_response(struct feed *feed, const struct response *response)
{
    struct buffer words = {0};
    text_encode_response(response, &words);
    buffer_text(&words);
    const char *text = ascii_trim(words.bytes);
    if (strchr(text, '\n'))
        feed_show_page(feed, text);
    else if (*text)
        feed_add(feed, text);
    buffer_free(&words);
}
