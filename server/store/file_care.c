#include "server/store/file_care.h"

#include <stdio.h>

#include "server/os/log.h"
#include "server/store/schema.h"

// A small file is done within this time, and then no player hears that saving was held up.
enum {
    REWRITE_WAIT_MS = 200
};

// The store does not even try to write meanwhile. Up to SQLite 3.51.2, two connections that write
// at once can, rarely, corrupt the file.
static void rewrite(struct file_care *care, enum overhaul_kind kind, const char *why)
{
    care->database->why_readonly = why;
    overhaul_start(&care->overhaul, kind, care->path);
}

static void take_verdict(struct file_care *care)
{
    struct database *database = care->database;
    enum overhaul_outcome outcome = care->overhaul.outcome;
    care->is_damaged = outcome == OVERHAUL_FOUND_DAMAGE;
    database->is_unchecked = care->is_damaged;
    schema_allow_checkpoints(database, !care->is_damaged);
    if (care->is_damaged) {
        database->why_readonly = "the file is damaged";
        log_line(LOG_ERROR,
                 "%s is corrupt, and is left as it is. Nothing more will be saved: stop the server "
                 "and restore a backup",
                 care->path);
    } else if (outcome == OVERHAUL_FOUND_BAD_INDEX) {
        log_line(LOG_WARNING, "an index in %s is damaged, and is being rebuilt", care->path);
        rewrite(care, OVERHAUL_REINDEX, "an index is being rebuilt");
    } else if (outcome == OVERHAUL_FAILED) {
        log_line(LOG_WARNING, "the records could not be checked: %s", care->overhaul.error);
    } else {
        log_line(LOG_DEBUG, "the records have been checked, and are sound");
    }
}

static void end_rewrite(struct file_care *care)
{
    const struct overhaul *overhaul = &care->overhaul;
    care->database->why_readonly = NULL;
    schema_limit_size(care->database, care->max_mb);
    database_end(care->database);
    if (overhaul->kind == OVERHAUL_COMPACT)
        snprintf(care->compacting_error, sizeof care->compacting_error, "%s", overhaul->error);
    else if (overhaul->outcome == OVERHAUL_DONE)
        log_line(LOG_INFO, "the indexes have been rebuilt");
    else
        log_line(LOG_ERROR, "the indexes cannot be rebuilt: %s", overhaul->error);
}

static void await_rewrite(struct file_care *care, unsigned wait_ms)
{
    if (overhaul_has_ended(&care->overhaul, wait_ms))
        end_rewrite(care);
}

void file_care_start(struct file_care *care)
{
    if (care->path)
        overhaul_start(&care->overhaul, OVERHAUL_CHECK, care->path);
}

void file_care_poll(struct file_care *care)
{
    if (care->overhaul.kind != OVERHAUL_CHECK) {
        await_rewrite(care, 0);
    } else if (overhaul_has_ended(&care->overhaul, 0)) {
        take_verdict(care);
        await_rewrite(care, REWRITE_WAIT_MS);
    }
}

void file_care_stop(struct file_care *care)
{
    overhaul_stop(&care->overhaul);
    if (!care->is_damaged)
        care->database->why_readonly = NULL;
}

// In memory there is no file to shrink, and the pages that were freed are used again.
void file_care_compact(struct file_care *care)
{
    if (!care->path)
        return;
    rewrite(care, OVERHAUL_COMPACT, "the file is being compacted");
    await_rewrite(care, REWRITE_WAIT_MS);
}

bool file_care_empty_log(struct file_care *care)
{
    struct database *database = care->database;
    if (database->is_unchecked || database->why_readonly)
        return false;
    sqlite3_busy_timeout(database->connection, 0); // The store sets this again in each turn.
    return sqlite3_wal_checkpoint_v2(database->connection, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                     NULL) == SQLITE_OK;
}
