#include "protocol/line.h"

#include <string.h>

#include "common/ascii.h"
#include "protocol/json/json.h"
#include "protocol/text/text.h"

enum line_kind line_classify(const char **bytes, size_t *length)
{
    const size_t mark_length = strlen(BYTE_ORDER_MARK);
    while (*length > 0) {
        char first = **bytes;
        size_t padding = ascii_is_space(first);
        if (*length >= mark_length && memcmp(*bytes, BYTE_ORDER_MARK, mark_length) == 0)
            padding = mark_length;
        if (padding == 0)
            return first == '{' || first == '[' || first == '"' ? LINE_JSON : LINE_TEXT;
        *bytes += padding;
        *length -= padding;
    }
    return LINE_BLANK;
}

bool line_decode(enum line_kind kind, const char *bytes, size_t length, struct arena *arena,
                 struct request *request, struct problem *problem)
{
    return kind == LINE_TEXT ? text_decode_request(bytes, length, arena, request, problem)
                             : json_decode_request(bytes, length, arena, request, problem);
}

void line_encode(const struct response *response, bool as_text, struct buffer *out)
{
    if (as_text)
        text_encode_response(response, out);
    else
        json_encode_response(response, out);
}
