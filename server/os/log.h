// One line on standard error for each thing that an operator would want to know. Any thread may
// log.
#pragma once

#include <stdint.h>

#include "common/memory.h"

enum log_level {
    LOG_ERROR,
    LOG_WARNING,
    LOG_INFO,
    LOG_DEBUG,
    LOG_LEVEL_COUNT
};

// Their words, then NULL.
extern const char *const log_level_words[LOG_LEVEL_COUNT + 1];

// Before any other thread starts.
void log_set_level(enum log_level level);

// Never given a token, a key, a room's name or a player's text.
void log_line(enum log_level level, const char *format, ...) PRINTF_LIKE(2, 3);

// For what a stranger can cause at will: one warning in ten seconds, with a count of the rest.
struct log_throttle {
    int64_t quiet_until;
    int unlogged;
};
void log_throttled(struct log_throttle *throttle, int64_t now, const char *message);
