// What every part of the game needs from outside: the time, alarms, and a way to speak.
#pragma once

#include "common/alarm.h"
#include "server/game/base/digest.h"
#include "server/game/base/link.h"
#include "server/game/base/observer.h"

// The receivers of one event. They are gathered first, so that the event is encoded only once.
struct audience {
    struct link **links;
    size_t count;
    size_t capacity;
};

struct runtime {
    int64_t now; // This is the time of the input that is being handled.
    int64_t calendar_offset_ms;
    // A player's own clock may put their finish this long before its arrival. With 0, it is
    // ignored.
    int64_t max_lag_ms;
    struct alarms alarms;
    struct effects effects;
    struct observer observer;
    struct audience audience;
    // These two come from the store, so they are NULL in a build without one.
    digest_function *digest;
    const char *daily_secret;
};

static inline int64_t runtime_unix_ms(const struct runtime *runtime)
{
    return runtime->now + runtime->calendar_offset_ms;
}

static inline bool runtime_has_store(const struct runtime *runtime)
{
    return runtime->digest != NULL;
}

static inline bool runtime_check_store(const struct runtime *runtime, struct problem *problem)
{
    return runtime_has_store(runtime) ||
           REFUSE(problem, ERROR_NOT_ALLOWED, "This server was built without records.");
}
