#include "server/store/parked.h"

#include <stdio.h>

#include "server/store/columns.h"

static void keep(void *context, const struct parked_game *game)
{
    struct database *database = context;
    if (sqlite3_get_autocommit(database->connection)) // with nothing to keep, no lock is needed
        database_begin_write(database);
    const char *sql =
        columns_sql(database, COLUMNS_OF_PARKED,
                    "INSERT OR REPLACE INTO parked (token_digest, seq, start_seq, $columns)"
                    " VALUES (?, ?, ?, $values)");
    sqlite3_stmt *insert =
        database_query(database, sql, "tii", game->token.text, game->seq, game->start_seq);
    columns_insert(database, insert, COLUMNS_OF_PARKED, &game->so_far);
}

bool parked_save(struct database *database, struct hub *hub, int64_t now)
{
    hub_park(hub, keep, database, now);
    return database_end(database);
}

bool parked_restore(struct database *database, struct hub *hub, int64_t now)
{
    if (!DATABASE_RUN(database, "SELECT count(*) FROM parked", ""))
        return database_end(database);

    database_begin_write(database);
    const char *sql =
        columns_sql(database, COLUMNS_OF_PARKED,
                    "DELETE FROM parked RETURNING token_digest, seq, start_seq, $columns");
    sqlite3_stmt *rows = database_query(database, sql, "");
    while (database_next(database, rows)) {
        struct parked_game game = {.seq = sqlite3_column_int64(rows, 1),
                                   .start_seq = sqlite3_column_int64(rows, 2),
                                   .so_far = columns_read(rows, COLUMNS_OF_PARKED)};
        const char *token = database_text(rows, 0);
        snprintf(game.token.text, sizeof game.token.text, "%s", token);
        if (strlen(token) == DIGEST_LENGTH)
            hub_restore(hub, &game, now);
        result_free(&game.so_far);
    }
    return database_end(database);
}
