#include "server/store/sights.h"

#include <inttypes.h>

#include "common/render.h"
#include "server/store/change_list.h"
#include "server/store/deals.h"
#include "server/store/spent_dailies.h"

#define KEPT_MS (30 * MS_A_DAY)

// It is zeroed if there is no such row.
struct sight_row {
    int64_t number;
    int64_t unix_ms;
    bool is_spent;
};

static struct sight_row find_row(struct database *database, const struct digest *player,
                                 const struct deal *deal)
{
    sqlite3_stmt *row = database_query(
        database, "SELECT number, unix_ms, spent FROM sights WHERE " OF_DEAL " AND digest = ?",
        "Dt", deal, player->text);
    if (!database_next(database, row))
        return (struct sight_row){0};
    return (struct sight_row){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                              sqlite3_column_int(row, 2)};
}

// An expired row may stay for a while, and for longer on one machine than on another.
static bool is_live(struct sight_row row, int64_t now_unix_ms)
{
    return row.number && row.unix_ms >= now_unix_ms - KEPT_MS;
}

static struct first_try try_of(struct sight_row row, int64_t now_unix_ms)
{
    if (!is_live(row, now_unix_ms))
        return (struct first_try){0};
    return (struct first_try){row.is_spent, row.is_spent ? 0 : row.unix_ms};
}

static bool prevails(struct sight_row known, const struct sight_task *sight)
{
    return known.is_spent == sight->is_spent ? known.unix_ms <= sight->unix_ms : known.is_spent;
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
    if (is_live(known, sight->unix_ms) && prevails(known, sight))
        return;
    drop(database, known.number);
    drop_some_expired(database, sight->unix_ms);
    DATABASE_RUN(database,
                 "INSERT INTO sights (" DEAL_COLUMNS ", digest, daily, unix_ms, spent, copied)"
                 " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 "Dttidd", deal, sight->player.text, sight->daily, sight->unix_ms, sight->is_spent,
                 is_copied);
    if (!is_copied)
        change_list_add(database, CHANGE_SIGHT,
                        change_key(sqlite3_last_insert_rowid(database->connection)).text,
                        sight->unix_ms);
}

bool sights_find_listed(struct database *database, const char *key, struct sight_task *sight)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT daily, digest, unix_ms, spent, " DEAL_COLUMNS
                                       " FROM sights WHERE number = ?",
                                       "t", key);
    if (!database_next(database, row))
        return false;
    *sight = (struct sight_task){.unix_ms = sqlite3_column_int64(row, 2),
                                 .is_spent = sqlite3_column_int(row, 3),
                                 .deal = deals_read(row, 4)};
    database_copy_text(row, 0, sight->daily, sizeof sight->daily);
    database_copy_text(row, 1, sight->player.text, sizeof sight->player.text);
    return true;
}

struct first_try sights_find(struct database *database, const struct digest *player,
                             const struct deal *deal, int64_t now_unix_ms)
{
    return try_of(find_row(database, player, deal), now_unix_ms);
}

struct first_try sights_take(struct database *database, const struct result *result)
{
    struct sight_row row = find_row(database, &result->player, &result->deal);
    drop(database, row.number);
    return try_of(row, result->unix_ms);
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
    sqlite3_stmt *row = database_query(database,
                                       "SELECT number, daily, " SIZE_COLUMNS
                                       " FROM sights WHERE number = ? AND unix_ms <= ?",
                                       "ti", number, erasure->unix_ms);
    if (!database_next(database, row))
        return;
    struct deal size = deals_read_size(row, 2);
    spent_dailies_note(database, erasure, database_text(row, 1), &size);
    drop(database, sqlite3_column_int64(row, 0));
}
