#include "server/store/overhaul.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/os/priority.h"
#include "server/store/database.h"

enum {
    LOCK_WAIT_MS = 3000,
    STEPS_BETWEEN_LOOKS = 10000,
};

static int on_progress(void *overhaul)
{
    return atomic_load(&((struct overhaul *)overhaul)->must_stop);
}

// SQLite reports damage either as a row or as an error. Any other error is no verdict.
static bool finds_fault(struct database *database, const char *check)
{
    sqlite3_stmt *report = database_query(database, check, "");
    if (database_next(database, report))
        return strcmp(database_text(report, 0), "ok") != 0;
    bool is_corrupt = sqlite3_errcode(database->connection) == SQLITE_CORRUPT;
    if (is_corrupt)
        database_end(database);
    return is_corrupt;
}

// The quick check is the full one, less the comparison of each index with its table.
static enum overhaul_outcome check(struct database *database)
{
    if (!finds_fault(database, "PRAGMA integrity_check(1)"))
        return OVERHAUL_DONE;
    return finds_fault(database, "PRAGMA quick_check(1)") ? OVERHAUL_FOUND_DAMAGE
                                                          : OVERHAUL_FOUND_BAD_INDEX;
}

static void work(void *context)
{
    struct overhaul *overhaul = context;
    struct database database = {0};
    priority_lower(overhaul->kind == OVERHAUL_CHECK ? PRIORITY_SOLVER : PRIORITY_STORE);
    if (database_open(&database, overhaul->path, LOCK_WAIT_MS))
        sqlite3_progress_handler(database.connection, STEPS_BETWEEN_LOOKS, on_progress, overhaul);
    database_script(&database, "PRAGMA synchronous = FULL; PRAGMA cache_size = -32768;"
                               "PRAGMA secure_delete = ON; PRAGMA temp_store = FILE");

    overhaul->outcome = OVERHAUL_DONE;
    if (overhaul->kind == OVERHAUL_CHECK)
        overhaul->outcome = check(&database);
    else if (overhaul->kind == OVERHAUL_REINDEX)
        database_script(&database, "REINDEX");
    else
        database_script(&database, "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    if (database.has_failed)
        overhaul->outcome = OVERHAUL_FAILED;
    snprintf(overhaul->error, sizeof overhaul->error, "%s", database.error);
    database_close(&database);
    atomic_store(&overhaul->has_ended, true);
}

void overhaul_start(struct overhaul *overhaul, enum overhaul_kind kind, const char *path)
{
    *overhaul = (struct overhaul){.is_running = true, .kind = kind, .path = path};
    if (uv_thread_create(&overhaul->thread, work, overhaul) != 0)
        abort();
}

bool overhaul_has_ended(struct overhaul *overhaul, unsigned wait_ms)
{
    if (!overhaul->is_running)
        return false;
    for (unsigned waited = 0; !atomic_load(&overhaul->has_ended); waited++) {
        if (waited == wait_ms)
            return false;
        uv_sleep(1);
    }
    overhaul_stop(overhaul);
    return true;
}

void overhaul_stop(struct overhaul *overhaul)
{
    if (!overhaul->is_running)
        return;
    atomic_store(&overhaul->must_stop, true);
    uv_thread_join(&overhaul->thread);
    overhaul->is_running = false;
}
