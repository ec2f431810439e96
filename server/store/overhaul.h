// Work on the whole file, which SQLite cannot split into steps. It has a thread and a connection of
// its own, so the store goes on answering queries meanwhile.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <uv.h>

enum overhaul_kind {
    OVERHAUL_CHECK, // This one only reads. Nobody else may write during the other two.
    OVERHAUL_REINDEX,
    OVERHAUL_COMPACT,
};

enum overhaul_outcome {
    OVERHAUL_DONE,
    OVERHAUL_FAILED,
    OVERHAUL_FOUND_BAD_INDEX, // The file's structure is sound, so the index can be rebuilt.
    OVERHAUL_FOUND_DAMAGE,
};

// A zeroed overhaul is idle.
struct overhaul {
    bool is_running; // This is true until overhaul_has_ended() or overhaul_stop() has seen the end.
    enum overhaul_kind kind;
    const char *path;
    uv_thread_t thread;
    atomic_bool has_ended;
    atomic_bool must_stop;
    enum overhaul_outcome outcome;
    char error[200];
};

// The overhaul is idle. It borrows the path.
void overhaul_start(struct overhaul *overhaul, enum overhaul_kind kind, const char *path);
// Returns true once, when the outcome can be read. It waits for at most `wait_ms`.
bool overhaul_has_ended(struct overhaul *overhaul, unsigned wait_ms);
// Cuts the work short, which undoes it, and waits for the thread.
void overhaul_stop(struct overhaul *overhaul);
