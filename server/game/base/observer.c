#include "server/game/base/observer.h"

static void ignore_room(void *context, const char *key, bool is_open)
{
    (void)context, (void)key, (void)is_open;
}

static void ignore_stop(void *context, const struct room_snapshot *snapshot)
{
    (void)context, (void)snapshot;
}

static void ignore_session(void *context, const char *token)
{
    (void)context, (void)token;
}

static void ignore_race(void *context, const struct race_news *news)
{
    (void)context, (void)news;
}

static void ignore_solve(void *context, const struct response *solved, bool is_told)
{
    (void)context, (void)solved, (void)is_told;
}

const struct observer no_observer = {.room_changed = ignore_room,
                                     .room_stopped = ignore_stop,
                                     .session_ended = ignore_session,
                                     .race_changed = ignore_race,
                                     .solved = ignore_solve};
