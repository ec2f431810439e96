// Looks after the file as a whole, on the store's thread. It checks the file after each start,
// rebuilds a damaged index, compacts the file, and empties the write-ahead log.
#pragma once

#include "server/store/database.h"
#include "server/store/overhaul.h"

struct file_care {
    struct database *database;
    const char *path; // It is NULL for a store in memory.
    int max_mb;
    struct overhaul overhaul;
    bool is_damaged;
    char compacting_error[200];
};

void file_care_start(struct file_care *care);
// Call this now and then while it is busy.
void file_care_poll(struct file_care *care);
void file_care_stop(struct file_care *care);

static inline bool file_care_is_busy(const struct file_care *care)
{
    return care->overhaul.is_running;
}

// It is not busy. Once it is idle again, `compacting_error` is empty or says what went wrong.
void file_care_compact(struct file_care *care);

// Moves the log's pages into the file, and cuts the log to nothing, so that it holds no deleted
// data. Returns false if a reader, such as a backup, still needs the log.
bool file_care_empty_log(struct file_care *care);
