#include "server/os/log.h"

#include <poll.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    THROTTLE_MS = 10 * 1000
};

const char *const log_level_words[LOG_LEVEL_COUNT + 1] = {"error", "warning", "info", "debug",
                                                          NULL};

static enum log_level chosen_level = LOG_INFO;

void log_set_level(enum log_level level)
{
    chosen_level = level;
}

// A pipe that nobody reads costs lines, and never stalls the game.
static bool can_write(void)
{
    return poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) == 1;
}

void log_line(enum log_level level, const char *format, ...)
{
    if (level > chosen_level || !can_write())
        return;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    char stamp[32];
    struct tm utc;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &utc));
    fprintf(stderr, "%s %s: %s\n", stamp, log_level_words[level], message);
}

void log_throttled(struct log_throttle *throttle, int64_t now, const char *message)
{
    if (now < throttle->quiet_until) {
        throttle->unlogged++;
        return;
    }
    if (throttle->unlogged > 0)
        log_line(LOG_WARNING, "%s (and %d more since the last such line)", message,
                 throttle->unlogged);
    else
        log_line(LOG_WARNING, "%s", message);
    *throttle = (struct log_throttle){.quiet_until = now + THROTTLE_MS};
}
