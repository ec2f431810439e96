#include "server/store/players.h"

#include "common/render.h"
#include "server/store/rulings.h"

// Keys cost nothing to make, so one that never solves or races is forgotten in time.
#define UNUSED_KEPT_MS (90 * MS_A_DAY)

int64_t players_number(struct database *database, const struct digest *player)
{
    return DATABASE_RUN(database, "SELECT number FROM players WHERE digest = ?", "t", player->text);
}

int64_t players_keep(struct database *database, const struct digest *player, const char *name)
{
    int64_t number = players_number(database, player);
    if (!number)
        number = DATABASE_RUN(database, "INSERT INTO players (digest) VALUES (?) RETURNING number",
                              "t", player->text);
    DATABASE_RUN(database,
                 "UPDATE players SET expires_ms = NULL WHERE number = ? AND expires_ms NOT NULL",
                 "i", number);
    if (name)
        DATABASE_RUN(database,
                     "UPDATE players SET player_name = ?2 WHERE number = ?1 AND named_ms = 0"
                     " AND player_name != ?2 AND ?2 NOT GLOB 'guest-[0-9]*'",
                     "it", number, name);
    return number;
}

void players_save(struct database *database, const struct player_task *player)
{
    struct ruling erasure;
    if (rulings_find(database, RULING_ERASURE, player->id.text, &erasure) &&
        (*player->name ? player->named_unix_ms : player->met_unix_ms) <= erasure.unix_ms)
        return;
    DATABASE_RUN(database,
                 "INSERT INTO players (digest, expires_ms) VALUES (?, ?) ON CONFLICT (digest)"
                 " DO UPDATE SET expires_ms = excluded.expires_ms WHERE expires_ms NOT NULL",
                 "ti", player->id.text, player->met_unix_ms + UNUSED_KEPT_MS);
    DATABASE_RUN(database,
                 "UPDATE players SET player_name = ?2, named_ms = ?3"
                 " WHERE digest = ?1 AND ?2 != '' AND (named_ms, player_name) < (?3, ?2)",
                 "tti", player->id.text, player->name, player->named_unix_ms);
    // Each new key clears a few old ones, so that no write takes long.
    DATABASE_RUN(database,
                 "DELETE FROM players WHERE number IN"
                 " (SELECT number FROM players WHERE expires_ms < ? LIMIT 4)",
                 "i", player->met_unix_ms);
}

void players_find(struct database *database, struct player_task *player)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT player_name, named_ms, (SELECT sum(solves) FROM tallies WHERE player = number)"
        " FROM players WHERE digest = ?",
        "t", player->id.text);
    player->is_known = database_next(database, row);
    if (!player->is_known) {
        player->was_erased =
            rulings_find(database, RULING_ERASURE, player->id.text, &(struct ruling){0});
        return;
    }
    database_copy_text(row, 0, player->name, sizeof player->name);
    player->named_unix_ms = sqlite3_column_int64(row, 1);
    player->solves = sqlite3_column_int64(row, 2);
}

void players_find_by_result(struct database *database, const struct result_id *id,
                            struct player_task *player)
{
    sqlite3_stmt *row = database_query(
        database, "SELECT digest FROM results JOIN players ON players.number = player WHERE id = ?",
        "t", id->text);
    if (!database_next(database, row))
        return;
    database_copy_text(row, 0, player->id.text, sizeof player->id.text);
    players_find(database, player);
}

void players_read_name(struct database *database, const struct digest *player,
                       char name[NAME_MAX_BYTES + 1])
{
    sqlite3_stmt *row = database_query(
        database, "SELECT player_name FROM players WHERE digest = ? AND player_name != ''", "t",
        player->text);
    if (database_next(database, row))
        database_copy_text(row, 0, name, NAME_MAX_BYTES + 1);
}
