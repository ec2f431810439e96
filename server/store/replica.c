#include "server/store/replica.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/ascii.h"
#include "common/short_text.h"
#include "server/store/columns.h"

static void read_setting(struct database *database, const char *name, char *value, size_t size)
{
    sqlite3_stmt *row =
        database_query(database, "SELECT value FROM settings WHERE name = ?", "t", name);
    snprintf(value, size, "%s", database_next(database, row) ? database_text(row, 0) : "");
}

static void write_setting(struct database *database, const char *name, const char *value)
{
    DATABASE_RUN(database, "INSERT OR REPLACE INTO settings VALUES (?, ?)", "tt", name, value);
}

bool replica_read_position(struct database *database, struct stream_position *position)
{
    char last_row[24];
    read_setting(database, "redis_run", position->redis_run, sizeof position->redis_run);
    read_setting(database, "folded", position->last_entry, sizeof position->last_entry);
    read_setting(database, "published", last_row, sizeof last_row);
    ascii_parse_number(last_row, &position->last_row);
    read_setting(database, "published_change", last_row, sizeof last_row);
    ascii_parse_number(last_row, &position->last_change);
    return database_end(database);
}

// A result's id starts with the time that it was made, in hex.
bool replica_find_row_since(struct database *database, int64_t unix_ms, int64_t *number)
{
    *number = DATABASE_RUN(database, "SELECT min(number) FROM results WHERE id >= ?", "t",
                           short_text("%011" PRIx64, unix_ms).text);
    return database_end(database);
}

bool replica_commit(struct database *database, const struct stream_position *position,
                    const char *daily_secret)
{
    write_setting(database, "daily_secret", daily_secret);
    write_setting(database, "redis_run", position->redis_run);
    write_setting(database, "folded", position->last_entry);
    write_setting(database, "published", short_text("%" PRId64, position->last_row).text);
    write_setting(database, "published_change", short_text("%" PRId64, position->last_change).text);
    return database_end(database);
}

struct replica_walk replica_walk(struct database *database, int64_t after, int limit)
{
    const char *sql = columns_sql(database, COLUMNS_TO_LOAD,
                                  "SELECT results.number, copied, $columns"
                                  " FROM results JOIN players ON players.number = player"
                                  " WHERE results.number > ? ORDER BY results.number LIMIT ?");
    return (struct replica_walk){database, database_query(database, sql, "id", after, limit),
                                 after};
}

bool replica_next_own(struct replica_walk *walk, struct result *result)
{
    while (database_next(walk->database, walk->rows)) {
        walk->last_row = sqlite3_column_int64(walk->rows, 0);
        bool is_copied = sqlite3_column_int(walk->rows, 1);
        if (!is_copied) {
            *result = columns_read(walk->rows, COLUMNS_TO_LOAD);
            return true;
        }
    }
    return false;
}
