#include "server/store/change_list.h"

#include "common/render.h"

// A machine that joins a cluster shares what has changed within this time.
#define LISTED_MS (90 * MS_A_DAY)

void change_list_add(struct database *database, enum change_kind kind, const char *key,
                     int64_t unix_ms)
{
    DATABASE_RUN(database, "INSERT OR REPLACE INTO changes (kind, key, unix_ms) VALUES (?, ?, ?)",
                 "dti", kind, key, unix_ms);
    DATABASE_RUN(database,
                 "DELETE FROM changes WHERE unix_ms < ? AND number IN"
                 " (SELECT number FROM changes ORDER BY number LIMIT 4)",
                 "i", unix_ms - LISTED_MS);
}

void change_list_remove(struct database *database, enum change_kind kind, const char *key)
{
    DATABASE_RUN(database, "DELETE FROM changes WHERE kind = ? AND key = ?", "dt", kind, key);
}
