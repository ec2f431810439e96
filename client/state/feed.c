#include "client/state/feed.h"

#include <stdio.h>
#include <string.h>

void feed_add_line(struct feed *feed, const char *line, enum feed_kind kind)
{
    memmove(feed->lines[1], feed->lines[0], sizeof feed->lines - sizeof feed->lines[0]);
    snprintf(feed->lines[0], sizeof feed->lines[0], "%s", line);
    memmove(&feed->kinds[1], feed->kinds, sizeof feed->kinds - sizeof kind);
    feed->kinds[0] = kind;
}

void feed_add(struct feed *feed, const char *news)
{
    feed_add_line(feed, news, FEED_NEWS);
}

void feed_drop(struct feed *feed, enum feed_kind kind)
{
    int kept = 0;
    for (int i = 0; i < FEED_LENGTH; i++) {
        if (feed->kinds[i] == kind)
            continue;
        feed->kinds[kept] = feed->kinds[i];
        memmove(feed->lines[kept++], feed->lines[i], sizeof feed->lines[0]);
    }
    while (kept < FEED_LENGTH)
        feed->lines[kept++][0] = '\0';
}
