// Formatted text that is short enough to pass by value, so that nobody has to free it.
#pragma once

#include "common/memory.h"

// It has room for a sentence with two or three players' names in it. Longer text is cut.
struct short_text {
    char text[384];
};

struct short_text short_text(const char *format, ...) PRINTF_LIKE(1, 2);
