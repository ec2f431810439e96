// The time that the hub is given.
#pragma once

#include <uv.h>

// uv_now() stands still within a turn, which would give two finishers one time.
static inline int64_t clock_now(void)
{
    return (int64_t)(uv_hrtime() / 1000000);
}
