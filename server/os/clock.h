// The time that the hub is given.
#pragma once

#include <uv.h>

// uv_now() stands still within a turn, which would give two finishers one time.
static inline int64_t clock_now(void)
{
    return (int64_t)(uv_hrtime() / 1000000);
}

// Unix time less clock_now(). It jumps when the date is set, or the machine sleeps.
static inline int64_t clock_calendar_offset(void)
{
    uv_timeval64_t date = {0};
    uv_gettimeofday(&date);
    return date.tv_sec * 1000 + date.tv_usec / 1000 - clock_now();
}
