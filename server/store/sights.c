#include "server/store/sights.h"

#include <inttypes.h>

#include "common/render.h"
#include "server/store/change_list.h"
#include "server/store/spent_dailies.h"

#define KEPT_MS (30 * MS_A_DAY)

// Both are 0 if there is no such row.
struct sight_row {
    int64_t number;
    int64_t unix_ms;
};

static struct sight_row find_row(struct database *database, const struct digest *player,
                                 const struct deal *deal)
{
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT number, unix_ms FROM sights"
                       " WHERE seed = ? AND rows = ? AND cols = ? AND shuffle = ? AND digest = ?",
                       "tdddt", deal->seed, deal->rows, deal->cols, deal->shuffle, player->text);
    if (!database_next(database, row))
        return (struct sight_row){0};
    return (struct sight_row){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
}

// An expired row may stay for a while, and for longer on one machine than on another.
static int64_t time_unless_expired(struct sight_row row, int64_t now_unix_ms)
{
    return row.unix_ms < now_unix_ms - KEPT_MS ? 0 : row.unix_ms;
}

static struct short_text change_key(int64_t number)
{
    return short_text("%" PRId64, number);
}

static void drop(struct database *database, int64_t number)
{
    if (!number)
        return;
    DATABASE_RUN(database, "DELETE FROM sights WHERE number = ?", "i", number);
    change_list_remove(database, CHANGE_SIGHT, change_key(number).text);
}

// Each new sight clears a few old ones, so that no write takes long.
static void drop_some_expired(struct database *database, int64_t now_unix_ms)
{
    sqlite3_stmt *rows =
        database_query(database, "SELECT number, unix_ms FROM sights ORDER BY number LIMIT 4", "");
    while (database_next(database, rows))
        if (sqlite3_column_int64(rows, 1) < now_unix_ms - KEPT_MS)
            drop(database, sqlite3_column_int64(rows, 0));
}

void sights_save(struct database *database, const struct sight_task *sight, bool is_copied)
{
    const struct deal *deal = &sight->deal;
    struct sight_row known = find_row(database, &sight->player, deal);
    if (time_unless_expired(known, sight->unix_ms) && known.unix_ms <= sight->unix_ms)
        return;
    drop(database, known.number);
    drop_some_expired(database, sight->unix_ms);
    DATABASE_RUN(database, "INSERT INTO sights VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", "tdddttid",
                 sight->player.text, deal->rows, deal->cols, deal->shuffle, deal->seed,
                 sight->daily, sight->unix_ms, is_copied);
    if (!is_copied)
        change_list_add(database, CHANGE_SIGHT,
                        change_key(sqlite3_last_insert_rowid(database->connection)).text,
                        sight->unix_ms);
}

bool sights_find_listed(struct database *database, const char *key, struct sight_task *sight)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT rows, cols, shuffle, seed, daily, digest, unix_ms FROM sights WHERE number = ?",
        "t", key);
    if (!database_next(database, row))
        return false;
    *sight = (struct sight_task){.deal = {sqlite3_column_int(row, 0), sqlite3_column_int(row, 1),
                                          sqlite3_column_int(row, 2)},
                                 .unix_ms = sqlite3_column_int64(row, 6)};
    database_copy_text(row, 3, sight->deal.seed, sizeof sight->deal.seed);
    database_copy_text(row, 4, sight->daily, sizeof sight->daily);
    database_copy_text(row, 5, sight->player.text, sizeof sight->player.text);
    return true;
}

int64_t sights_time(struct database *database, const struct digest *player, const struct deal *deal,
                    int64_t now_unix_ms)
{
    return time_unless_expired(find_row(database, player, deal), now_unix_ms);
}

int64_t sights_take(struct database *database, const struct result *result)
{
    struct sight_row row = find_row(database, &result->player, &result->deal);
    drop(database, row.number);
    return time_unless_expired(row, result->unix_ms);
}

int64_t sights_latest_time(struct database *database, const struct digest *player,
                           bool counts_copies)
{
    return DATABASE_RUN(database,
                        "SELECT max(unix_ms) FROM (SELECT unix_ms, copied FROM sights"
                        " WHERE digest = ? ORDER BY number DESC LIMIT 10) WHERE ? OR NOT copied",
                        "td", player->text, counts_copies);
}

void sights_erase(struct database *database, const char *number, const struct ruling *erasure)
{
    sqlite3_stmt *row = database_query(
        database, "SELECT number, daily, rows, cols FROM sights WHERE number = ? AND unix_ms <= ?",
        "ti", number, erasure->unix_ms);
    if (!database_next(database, row))
        return;
    struct deal size = {sqlite3_column_int(row, 2), sqlite3_column_int(row, 3)};
    spent_dailies_note(database, erasure, database_text(row, 1), &size);
    drop(database, sqlite3_column_int64(row, 0));
}
