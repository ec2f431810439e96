// One line on standard error for each thing that an operator would want to know.
#pragma once

#include "common/memory.h"

enum log_level {
    LOG_ERROR,
    LOG_WARNING,
    LOG_INFO,
};

// Never given a token, or a player's text.
void log_line(enum log_level level, const char *format, ...) PRINTF_LIKE(2, 3);
