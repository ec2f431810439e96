// Lets players' moves come first on a busy core.
#pragma once

#include <sys/resource.h>

enum {
    PRIORITY_STORE = 5,
    PRIORITY_SOLVER = 10
};

// For the calling thread. Elsewhere than Linux, this would slow the whole process.
static inline void priority_lower(int niceness)
{
#ifdef __linux__
    setpriority(PRIO_PROCESS, 0, niceness);
#else
    (void)niceness;
#endif
}
