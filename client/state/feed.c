#include "client/state/feed.h"

#include <stdio.h>
#include <string.h>

void feed_add_line(struct feed *feed, const char *line, bool is_verdict)
{
    memmove(feed->lines[1], feed->lines[0], sizeof feed->lines - sizeof feed->lines[0]);
    snprintf(feed->lines[0], sizeof feed->lines[0], "%s", line);
    memmove(&feed->is_verdict[1], feed->is_verdict, sizeof feed->is_verdict - sizeof(bool));
    feed->is_verdict[0] = is_verdict;
}

void feed_add(struct feed *feed, const char *line)
{
    feed_add_line(feed, line, false);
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
