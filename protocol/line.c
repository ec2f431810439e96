#include "protocol/line.h"

#include <string.h>

#include "common/ascii.h"

enum line_kind line_classify(const char **bytes, size_t *length)
{
    static const char byte_order_mark[3] = {'\xef', '\xbb', '\xbf'};
    while (*length > 0) {
        char first = **bytes;
        size_t padding = ascii_is_space(first);
        if (*length >= sizeof byte_order_mark &&
            memcmp(*bytes, byte_order_mark, sizeof byte_order_mark) == 0)
            padding = sizeof byte_order_mark;
        if (padding == 0)
            return first == '{' || first == '[' || first == '"' ? LINE_JSON : LINE_TEXT;
        *bytes += padding;
        *length -= padding;
    }
    return LINE_BLANK;
}
