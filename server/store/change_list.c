#include "server/store/change_list.h"

#include "common/render.h"

// A machine that joins a cluster shares what has changed within this time.
#define LISTED_MS (90 * MS_A_DAY)

void change_list_add(struct database *database, enum change_kind kind, const char *key,
                     int64_t unix_ms)
{
    DATABASE_RUN(database, "INSERT OR REPLACE INTO changes (kind, key, unix_ms) VALUES (?, ?, ?)",
                 "dti", kind, key, unix_ms);
    sqlite3_stmt *oldest =
        database_query(database, "SELECT number, unix_ms FROM changes ORDER BY number LIMIT 4", "");
    while (database_next(database, oldest))
        if (sqlite3_column_int64(oldest, 1) < unix_ms - LISTED_MS)
            DATABASE_RUN(database, "DELETE FROM changes WHERE number = ?", "i",
                         sqlite3_column_int64(oldest, 0));
}

void change_list_remove(struct database *database, enum change_kind kind, const char *key)
{
    DATABASE_RUN(database, "DELETE FROM changes WHERE kind = ? AND key = ?", "dt", kind, key);
}
