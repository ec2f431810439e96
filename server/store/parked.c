#include "server/store/parked.h"

#include <stdio.h>

#include "server/store/packing.h"

static void keep(void *context, const struct parked_game *game)
{
    struct database *database = context;
    struct packed packed = packing_pack(&game->so_far);
    if (sqlite3_get_autocommit(database->connection)) // with nothing to keep, no lock is needed
        database_begin_write(database);
    DATABASE_RUN(
        database,
        "INSERT OR REPLACE INTO parked (token_digest, seq, start_seq, digest, " GAME_COLUMNS ")"
        " VALUES (?, ?, ?, ?, " GAME_PLACES ")",
        "tiit" GAME_TYPES, game->token.text, game->seq, game->start_seq, game->so_far.player.text,
        GAME_VALUES(&game->so_far, &packed));
    packing_free(&packed);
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
    sqlite3_stmt *rows = database_query(database,
                                        "DELETE FROM parked RETURNING '', digest, " GAME_COLUMNS
                                        ", token_digest, seq, start_seq",
                                        "");
    while (database_next(database, rows)) {
        struct parked_game game = {.so_far = packing_read(rows),
                                   .seq = sqlite3_column_int64(rows, PACKING_COLUMNS_READ + 1),
                                   .start_seq =
                                       sqlite3_column_int64(rows, PACKING_COLUMNS_READ + 2)};
        const char *token = database_text(rows, PACKING_COLUMNS_READ);
        snprintf(game.token.text, sizeof game.token.text, "%s", token);
        if (strlen(token) == DIGEST_LENGTH)
            hub_restore(hub, &game, now);
        result_free(&game.so_far);
    }
    return database_end(database);
}
