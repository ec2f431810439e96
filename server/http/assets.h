// The files of server/web, compiled in by scripts/embed.
#pragma once

#include <stddef.h>

struct asset {
    const char *name; // an HTML file, or a path under /static/, as in "VERSION/state/board.js"
    const char *content_type;
    const char *etag; // with its quotes
    const unsigned char *bytes;
    size_t length;
};

extern const struct asset assets[];
extern const size_t asset_count;
