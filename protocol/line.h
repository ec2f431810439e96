// Which of the two syntaxes a line is in.
#pragma once

#include "common/arena.h"
#include "protocol/messages/request.h"
#include "protocol/messages/response.h"

enum line_kind {
    LINE_BLANK,
    LINE_JSON,
    LINE_TEXT,
};

// Also moves the line's start past padding and byte order marks.
enum line_kind line_classify(const char **bytes, size_t *length);

// The line has been classified, and is not blank.
bool line_decode(enum line_kind kind, const char *bytes, size_t length, struct arena *arena,
                 struct request *request, struct problem *problem);
void line_encode(const struct response *response, bool as_text, struct buffer *out);
