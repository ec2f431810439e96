#include "server/store/parked.h"

#include <stdio.h>

#include "server/store/columns.h"
#include "server/store/players.h"
#include "server/store/snapshot_fields.h"

static void keep(void *context, const struct snapshot *snapshot)
{
    struct database *database = context;
    // The lock is taken only here, so a stop with nothing to keep never waits for it.
    if (sqlite3_get_autocommit(database->connection))
        database_begin_write(database);
    const char *sql =
        columns_sql(database, COLUMNS_OF_PARKED,
                    "INSERT OR REPLACE INTO parked (token_digest, seq, start_seq, $columns)"
                    " VALUES (?, ?, ?, $values)");
    sqlite3_stmt *insert =
        database_query(database, sql, "tii", snapshot->token, snapshot->seq, snapshot->start_seq);
    struct result fields = snapshot_to_fields(snapshot);
    columns_insert(database, insert, COLUMNS_OF_PARKED, &fields);
}

bool parked_save(struct database *database, struct hub *hub, int64_t now)
{
    hub_save_sessions(hub, keep, database, now);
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
        struct snapshot snapshot = snapshot_from_fields(columns_read(rows, COLUMNS_OF_PARKED));
        const char *token_digest = database_text(rows, 0);
        snapshot.is_for_restart = true;
        players_read_name(database, &snapshot.player, snapshot.name);
        snprintf(snapshot.token, sizeof snapshot.token, "%s", token_digest);
        snapshot.seq = sqlite3_column_int64(rows, 1);
        snapshot.start_seq = sqlite3_column_int64(rows, 2);
        if (strlen(token_digest) == DIGEST_LENGTH)
            hub_arrive(hub, NULL, &snapshot, now);
        snapshot_free(&snapshot);
    }
    return database_end(database);
}
