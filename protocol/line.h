// Which of the two syntaxes a line is in.
#pragma once

#include <stddef.h>

enum line_kind {
    LINE_BLANK,
    LINE_JSON,
    LINE_TEXT,
};

// Also moves the line's start past padding and byte order marks.
enum line_kind line_classify(const char **bytes, size_t *length);
