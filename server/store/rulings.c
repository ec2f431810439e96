#include "server/store/rulings.h"

#include "server/store/change_list.h"
#include "server/store/sights.h"
#include "server/store/wire_rooms.h"

// Keys cost nothing to make, so the tombstones that players can leave have a bound.
static const int max_tombstones[] = {[WEIGHT_NONE] = 1000, [WEIGHT_RESULTS] = 100000};

#define PLAYER_NUMBER "(SELECT number FROM players WHERE digest = ?1)"
#define LATEST_RESULTS(which) \
    "SELECT * FROM (SELECT unix_ms, copied FROM results WHERE player = " PLAYER_NUMBER \
    " AND " which " ORDER BY number DESC LIMIT 10)"

static enum change_kind change_of(enum ruling_kind kind)
{
    return (enum change_kind)(CHANGE_RENAME + kind);
}

bool rulings_read(sqlite3_stmt *row, int column, struct ruling *ruling)
{
    struct varint_reader bytes = database_blob(row, column);
    *ruling = wire_read_ruling(&bytes);
    return !bytes.is_broken;
}

bool rulings_find(struct database *database, enum ruling_kind kind, const char *player,
                  struct ruling *ruling)
{
    sqlite3_stmt *row = database_query(
        database, "SELECT ruling FROM rulings WHERE digest = ? AND kind = ?", "td", player, kind);
    return database_next(database, row) && rulings_read(row, 0, ruling);
}

static void insert(struct database *database, const struct ruling *ruling, bool is_copied)
{
    struct buffer bytes = {0};
    wire_add_ruling(&bytes, ruling);
    DATABASE_RUN(database,
                 "INSERT OR REPLACE INTO rulings (digest, kind, unix_ms, ruling, copied, weight,"
                 " stage) VALUES (?1, ?2, ?3, ?4, ?5, max(?6, ifnull((SELECT weight FROM rulings"
                 " WHERE digest = ?1 AND kind = ?2), 0)), iif(?7, 0, NULL))",
                 "tdibddd", ruling->player.text, ruling->kind, ruling->unix_ms, &bytes, is_copied,
                 ruling->is_by_operator ? WEIGHT_OPERATOR : WEIGHT_NONE,
                 ruling->kind != RULING_BAN);
    buffer_free(&bytes);
}

// The player's name goes from the earlier rulings too. A ban stays in force.
static void erase_name(struct database *database, const struct ruling *erasure)
{
    const char *player = erasure->player.text;
    DATABASE_RUN(database,
                 "UPDATE players SET player_name = '', named_ms = 0"
                 " WHERE digest = ? AND named_ms <= ?",
                 "ti", player, erasure->unix_ms);
    DATABASE_RUN(database, "DELETE FROM rulings WHERE digest = ? AND kind = ? AND unix_ms <= ?",
                 "tdi", player, RULING_RENAME, erasure->unix_ms);
    struct ruling ban;
    if (rulings_find(database, RULING_BAN, player, &ban) && ban.name[0]) {
        ban.name[0] = '\0';
        insert(database, &ban, true);
    }
}

static void set_name(struct database *database, const struct ruling *rename)
{
    DATABASE_RUN(database,
                 "INSERT INTO players (digest, player_name, named_ms) VALUES (?1, ?2, ?3)"
                 " ON CONFLICT (digest) DO UPDATE SET player_name = ?2, named_ms = ?3"
                 " WHERE named_ms <= ?3",
                 "tti", rename->player.text, rename->name, rename->unix_ms);
}

static void put_in_force(struct database *database, const struct ruling *ruling, bool is_copied)
{
    insert(database, ruling, is_copied);
    if (ruling->kind == RULING_ERASURE)
        erase_name(database, ruling);
    else if (ruling->kind == RULING_RENAME)
        set_name(database, ruling);
}

static int64_t time_of_last_result(struct database *database, const struct ruling *ruling,
                                   bool counts_copies)
{
    return DATABASE_RUN(
        database,
        "SELECT max(unix_ms) FROM (" LATEST_RESULTS(
            "start IS NOT NULL") " UNION ALL " LATEST_RESULTS("start IS NULL") ") WHERE ?2 OR NOT "
                                                                               "copied",
        "td", ruling->player.text, counts_copies);
}

static int64_t time_of_last_challenge(struct database *database, const struct ruling *ruling,
                                      bool counts_copies)
{
    return DATABASE_RUN(database,
                        "SELECT max(made_ms) FROM (SELECT made_ms, copied FROM challenges"
                        " WHERE owner = " PLAYER_NUMBER " ORDER BY made_ms DESC LIMIT 10)"
                        " WHERE ?2 OR NOT copied",
                        "td", ruling->player.text, counts_copies);
}

// Only a change that was made here is listed, so a name that was merely copied does not count.
static int64_t time_after_own_naming(struct database *database, const struct ruling *ruling)
{
    return DATABASE_RUN(database,
                        "SELECT max(unix_ms, named_ms) + 1 FROM changes JOIN players"
                        " ON digest = key WHERE kind = ? AND key = ? AND unix_ms > ?",
                        "dti", CHANGE_PLAYER, ruling->player.text, ruling->unix_ms);
}

static int64_t time_of_last_own_race(struct database *database, const struct ruling *ruling)
{
    return DATABASE_RUN(database,
                        "SELECT max(unix_ms) FROM changes WHERE kind = ?2 AND key IN ("
                        " SELECT race FROM racers WHERE player = " PLAYER_NUMBER " AND race >= ?3"
                        " UNION ALL SELECT race FROM racers WHERE ghost_of = ?1 AND race >= ?3)",
                        "tdt", ruling->player.text, CHANGE_RACE,
                        result_id_after(ruling->unix_ms).text);
}

static int64_t time_of_last_own_room(struct database *database, const struct ruling *ruling)
{
    return DATABASE_RUN(database,
                        "SELECT max(unix_ms) FROM room_players CROSS JOIN changes"
                        " ON kind = ? AND key = room WHERE digest = ?",
                        "dt", CHANGE_ROOM, ruling->player.text);
}

static void postpone(struct ruling *ruling, int64_t unix_ms)
{
    if (ruling->unix_ms < unix_ms)
        ruling->unix_ms = unix_ms;
}

// A ruling that is made here comes after all that is here already, whatever the clocks say.
void rulings_save(struct database *database, const struct ruling *ruling)
{
    struct ruling dated = *ruling;
    const char *player = ruling->player.text;
    postpone(&dated, DATABASE_RUN(database,
                                  "SELECT max(unix_ms) + 1 FROM (SELECT unix_ms FROM rulings"
                                  " WHERE digest = ?1 UNION ALL"
                                  " SELECT named_ms FROM players WHERE digest = ?1)",
                                  "t", player));
    if (ruling->kind != RULING_BAN)
        postpone(&dated, time_of_last_result(database, ruling, true));
    if (ruling->kind == RULING_ERASURE) {
        postpone(&dated, sights_latest_time(database, &ruling->player, true));
        postpone(&dated, time_of_last_challenge(database, ruling, true));
    }
    put_in_force(database, &dated, false);
    change_list_add(database, change_of(ruling->kind), player, dated.unix_ms);
}

// The player may have gone on playing here until the news came. The ruling then covers that too.
void rulings_copy(struct database *database, const struct ruling *ruling)
{
    const char *player = ruling->player.text;
    struct ruling known;
    if (rulings_find(database, ruling->kind, player, &known) && known.unix_ms >= ruling->unix_ms)
        return;
    struct ruling copy = *ruling;
    if (rulings_find(database, RULING_ERASURE, player, &known) && known.unix_ms >= copy.unix_ms) {
        if (ruling->kind == RULING_RENAME)
            return;
        copy.name[0] = '\0';
    }
    if (ruling->kind != RULING_BAN) {
        postpone(&copy, time_of_last_result(database, ruling, false));
        postpone(&copy, time_after_own_naming(database, ruling));
        postpone(&copy, time_of_last_own_race(database, ruling));
        postpone(&copy, time_of_last_own_room(database, ruling));
    }
    if (ruling->kind == RULING_ERASURE) {
        postpone(&copy, sights_latest_time(database, &ruling->player, false));
        postpone(&copy, time_of_last_challenge(database, ruling, false));
    }
    put_in_force(database, &copy, true);
    if (copy.unix_ms > ruling->unix_ms)
        change_list_add(database, change_of(ruling->kind), player, copy.unix_ms);
}

void rulings_trim(struct database *database)
{
    for (size_t weight = 0; weight < COUNT_OF(max_tombstones); weight++) {
        sqlite3_stmt *rows = database_query(
            database,
            "DELETE FROM rulings WHERE number IN (SELECT number FROM rulings WHERE stage IS NULL"
            " AND weight = ? ORDER BY number DESC LIMIT -1 OFFSET ?) RETURNING digest",
            "dd", (int)weight, max_tombstones[weight]);
        while (database_next(database, rows))
            change_list_remove(database, CHANGE_ERASURE, database_text(rows, 0));
    }
}

int64_t rulings_last(struct database *database)
{
    return DATABASE_RUN(database, "SELECT max(number) FROM rulings", "");
}

static bool next(struct database *database, sqlite3_stmt *rows, int64_t *after,
                 struct ruling *ruling)
{
    while (database_next(database, rows)) {
        *after = sqlite3_column_int64(rows, 0);
        if (rulings_read(rows, 1, ruling))
            return true;
    }
    return false;
}

bool rulings_next_in_force(struct database *database, int64_t *after, struct ruling *ruling)
{
    sqlite3_stmt *rows = database_query(database,
                                        "SELECT number, ruling FROM rulings WHERE number > ?"
                                        " AND (kind != ? OR stage NOT NULL) ORDER BY number",
                                        "id", *after, RULING_ERASURE);
    return next(database, rows, after, ruling);
}

bool rulings_next_copied(struct database *database, int64_t *after, struct ruling *ruling)
{
    sqlite3_stmt *rows = database_query(
        database, "SELECT number, ruling FROM rulings WHERE number > ? AND copied ORDER BY number",
        "i", *after);
    return next(database, rows, after, ruling);
}
