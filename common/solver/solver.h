// Finds solutions. It reads no clock and keeps no state, so any number of threads may use it.
#pragma once

#include "common/path.h"

// Asked about once a millisecond whether to give up searching.
struct solver_watch {
    bool (*should_stop)(void *context);
    void *context;
    // A stopped search still takes a moment to shorten its answer, unless this says that nobody
    // wants one. It may be NULL.
    bool (*is_unwanted)(void *context);
};

enum solver_effort {
    SOLVER_PLAIN, // a tile at a time, as a beginner would; no search
    SOLVER_QUICK, // good enough for a hint, before the player notices a wait
    SOLVER_BEST,  // as short as a second or two allow
};

struct solution {
    struct path path; // the caller frees it
    bool is_optimal;  // true only when proven
};

// The pattern databases for 4 by 4: plain bytes, the same on every machine, that may be stored.
// The version changes whenever their contents do.
enum {
    SOLVER_TABLES_VERSION = 1
};
size_t solver_tables_size(void);
// False, leaving `tables` useless, if it was stopped.
bool solver_tables_build(uint8_t *tables, struct solver_watch watch);

// `board` is solvable. There is always an answer, checked by the rules: when stopped, it finishes
// promptly with a longer one. `tables` may be NULL.
struct solution solver_solve(const struct board *board, enum solver_effort effort,
                             const uint8_t *tables, struct solver_watch watch);
