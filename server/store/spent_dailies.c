#include "server/store/spent_dailies.h"

#include "common/render.h"
#include "server/store/change_list.h"

// The date comes first, so the oldest keys sort first.
static struct short_text key_of(const char *date, const struct digest *player,
                                const struct deal *deal)
{
    return short_text("%s %s %d %d", date, player->text, deal->rows, deal->cols);
}

// Each new note clears a few that are more than a day older, so that no write takes long.
static void add(struct database *database, const char *key)
{
    DATABASE_RUN(database, "INSERT OR IGNORE INTO spent_dailies VALUES (?)", "t", key);
    sqlite3_stmt *rows =
        database_query(database,
                       "DELETE FROM spent_dailies WHERE key IN (SELECT key FROM spent_dailies"
                       " WHERE key < date(substr(?, 1, 10), '-1 day') LIMIT 4) RETURNING key",
                       "t", key);
    while (database_next(database, rows))
        change_list_remove(database, CHANGE_SPENT_DAILY, database_text(rows, 0));
}

void spent_dailies_note(struct database *database, const struct ruling *erasure, const char *date,
                        const struct deal *deal)
{
    if (strcmp(date, render_date(erasure->unix_ms).text) < 0)
        return;
    struct short_text key = key_of(date, &erasure->player, deal);
    add(database, key.text);
    change_list_add(database, CHANGE_SPENT_DAILY, key.text, erasure->unix_ms);
}

void spent_dailies_copy(struct database *database, struct varint_reader key)
{
    if (key.length > 0)
        add(database, short_text("%.*s", (int)key.length, key.bytes).text);
}

bool spent_dailies_has(struct database *database, const struct digest *player, const char *date,
                       const struct deal *deal)
{
    return date[0] && DATABASE_RUN(database, "SELECT 1 FROM spent_dailies WHERE key = ?", "t",
                                   key_of(date, player, deal).text);
}
