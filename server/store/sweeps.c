#include "server/store/sweeps.h"

#include "server/store/averages.h"
#include "server/store/bests.h"
#include "server/store/challenges.h"
#include "server/store/change_list.h"
#include "server/store/deals.h"
#include "server/store/entries.h"
#include "server/store/players.h"
#include "server/store/races.h"
#include "server/store/rooms.h"
#include "server/store/rulings.h"
#include "server/store/sights.h"
#include "server/store/spent_dailies.h"

// One result may hold half a megabyte of moves.
enum {
    ITEMS_A_STEP = 8
};

struct sweep {
    struct database *database;
    struct ruling ruling;
    int64_t number; // This is the ruling's.
    int64_t player;
    size_t stage;
    struct short_text place; // This is the last item that the stage has dealt with.
};

static void add_weight(const struct sweep *sweep)
{
    DATABASE_RUN(sweep->database,
                 "UPDATE rulings SET weight = ?2 WHERE number = ?1 AND weight < ?2", "id",
                 sweep->number, WEIGHT_RESULTS);
}

static void erase_result(const struct sweep *sweep)
{
    struct database *database = sweep->database;
    sqlite3_stmt *row = database_query(
        database, "DELETE FROM results WHERE number = ? AND id < ? RETURNING daily, " SIZE_COLUMNS,
        "tt", sweep->place.text, result_id_after(sweep->ruling.unix_ms).text);
    while (database_next(database, row)) {
        struct deal size = deals_read_size(row, 1);
        spent_dailies_note(database, &sweep->ruling, database_text(row, 0), &size);
        add_weight(sweep);
    }
}

static void amend_result(const struct sweep *sweep)
{
    if (sweep->ruling.kind == RULING_ERASURE)
        erase_result(sweep);
    else
        DATABASE_RUN(sweep->database,
                     "UPDATE results SET name = ?2 WHERE number = ?1 AND name NOT IN ('', ?2)",
                     "tt", sweep->place.text, sweep->ruling.name);
}

static void amend_race(const struct sweep *sweep)
{
    races_amend(sweep->database, sweep->place.text, &sweep->ruling);
}

static void amend_room(const struct sweep *sweep)
{
    rooms_amend(sweep->database, sweep->place.text, &sweep->ruling);
}

static void amend_sight(const struct sweep *sweep)
{
    if (sweep->ruling.kind == RULING_ERASURE)
        sights_erase(sweep->database, sweep->place.text, &sweep->ruling);
}

static void amend_challenge(const struct sweep *sweep)
{
    if (sweep->ruling.kind == RULING_ERASURE &&
        challenges_erase(sweep->database, sweep->player, sweep->place.text, &sweep->ruling))
        add_weight(sweep);
}

static void amend_answer(const struct sweep *sweep)
{
    if (sweep->ruling.kind == RULING_ERASURE)
        entries_erase_orphan(sweep->database, sweep->place.text);
}

#define NEXT_RESULT(which) \
    "SELECT number FROM results WHERE player = ?1 AND " which \
    " AND number > CAST(?3 AS INTEGER) ORDER BY number LIMIT 1"

// Each query finds the next item of player number ?1, whose digest is ?2, after the place ?3. A
// stage's position here is stored.
static const struct {
    const char *next_item;
    void (*amend)(const struct sweep *sweep);
} stages[] = {
    {NEXT_RESULT("start IS NOT NULL"), amend_result},
    {NEXT_RESULT("start IS NULL"), amend_result},
    {"SELECT race FROM racers WHERE player = ?1 AND race > ?3 ORDER BY race LIMIT 1", amend_race},
    {"SELECT race FROM racers WHERE ghost_of = ?2 AND race > ?3 ORDER BY race LIMIT 1", amend_race},
    {"SELECT room FROM room_players WHERE digest = ?2 AND room > ?3 ORDER BY room LIMIT 1",
     amend_room},
    {"SELECT number FROM sights WHERE digest = ?2 AND number > CAST(?3 AS INTEGER)"
     " ORDER BY number LIMIT 1",
     amend_sight},
    {"SELECT made_ms FROM challenges WHERE owner = ?1 AND made_ms > CAST(?3 AS INTEGER)"
     " ORDER BY made_ms LIMIT 1",
     amend_challenge},
    {"SELECT number FROM entries WHERE challenger = ?1 AND number > CAST(?3 AS INTEGER)"
     " ORDER BY number LIMIT 1",
     amend_answer},
};

// Returns false once the last stage has ended.
static bool amend_next_item(struct sweep *sweep)
{
    for (; sweep->stage < COUNT_OF(stages); sweep->stage++, sweep->place.text[0] = '\0') {
        sqlite3_stmt *row =
            database_query(sweep->database, stages[sweep->stage].next_item, "itt", sweep->player,
                           sweep->ruling.player.text, sweep->place.text);
        if (database_next(sweep->database, row)) {
            sweep->place = short_text("%s", database_text(row, 0));
            stages[sweep->stage].amend(sweep);
            return true;
        }
    }
    return false;
}

static void delete_bests_and_tallies(const struct sweep *sweep)
{
    averages_delete(sweep->database, sweep->player);
    sqlite3_stmt *sizes = database_query(
        sweep->database, "DELETE FROM tallies WHERE player = ? RETURNING " SIZE_COLUMNS, "i",
        sweep->player);
    while (database_next(sweep->database, sizes)) {
        struct deal size = deals_read_size(sizes, 0);
        bests_delete(sweep->database, sweep->player, &size);
    }
}

// The key may have been used again since the erasure, and those results count.
static void finish_erasure(const struct sweep *sweep)
{
    struct database *database = sweep->database;
    delete_bests_and_tallies(sweep);
    sqlite3_stmt *sizes = database_query(
        database,
        "INSERT INTO tallies SELECT " SIZE_COLUMNS ", player, count(*) FROM results"
        " WHERE player = ? AND start IS NOT NULL GROUP BY " SIZE_COLUMNS " RETURNING " SIZE_COLUMNS,
        "i", sweep->player);
    while (database_next(database, sizes)) {
        struct deal size = deals_read_size(sizes, 0);
        bests_find_again(database, sweep->player, &size);
    }
    DATABASE_RUN(database,
                 "DELETE FROM players WHERE number = ?1 AND player_name = ''"
                 " AND NOT EXISTS (SELECT 1 FROM results WHERE player = ?1 AND start IS NOT NULL)"
                 " AND NOT EXISTS (SELECT 1 FROM results WHERE player = ?1 AND start IS NULL)"
                 " AND NOT EXISTS (SELECT 1 FROM racers WHERE player = ?1)"
                 " AND NOT EXISTS (SELECT 1 FROM challenges WHERE owner = ?1)",
                 "i", sweep->player);
    if (!players_number(database, &sweep->ruling.player))
        change_list_remove(database, CHANGE_PLAYER, sweep->ruling.player.text);
    change_list_remove(database, CHANGE_TOLD, sweep->ruling.player.text);
}

// The leaderboards come first, since everyone sees them.
static void begin(const struct sweep *sweep)
{
    const struct ruling *ruling = &sweep->ruling;
    if (ruling->kind == RULING_RENAME) {
        DATABASE_RUN(sweep->database, "UPDATE parked SET name = ?2 WHERE digest = ?1", "tt",
                     ruling->player.text, ruling->name);
        return;
    }
    delete_bests_and_tallies(sweep);
    DATABASE_RUN(sweep->database, "DELETE FROM parked WHERE digest = ?", "t", ruling->player.text);
}

static bool advance(struct sweep *sweep, bool is_first_step)
{
    sweep->player = players_number(sweep->database, &sweep->ruling.player);
    if (is_first_step)
        begin(sweep);
    for (int i = 0; i < ITEMS_A_STEP; i++) {
        if (!amend_next_item(sweep)) {
            if (sweep->ruling.kind == RULING_ERASURE)
                finish_erasure(sweep);
            return false;
        }
    }
    return true;
}

bool sweeps_step(struct database *database)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT number, stage, place, steps, ruling FROM rulings"
                                       " WHERE stage NOT NULL ORDER BY steps LIMIT 1",
                                       "");
    if (!database_next(database, row))
        return false;
    struct sweep sweep = {.database = database,
                          .number = sqlite3_column_int64(row, 0),
                          .stage = (size_t)sqlite3_column_int(row, 1),
                          .place = short_text("%s", database_text(row, 2))};
    bool goes_on =
        rulings_read(row, 4, &sweep.ruling) && advance(&sweep, sqlite3_column_int64(row, 3) == 0);
    DATABASE_RUN(database,
                 "UPDATE rulings SET stage = iif(?2, ?3, NULL), place = ?4, steps = steps + 1"
                 " WHERE number = ?1",
                 "iddt", sweep.number, goes_on, (int)sweep.stage, sweep.place.text);
    return !database->has_failed;
}

bool sweeps_are_pending(struct database *database)
{
    return DATABASE_RUN(database, "SELECT 1 FROM rulings WHERE stage NOT NULL LIMIT 1", "");
}

bool sweeps_is_done(struct database *database, const struct ruling *ruling)
{
    return !DATABASE_RUN(database,
                         "SELECT 1 FROM rulings WHERE digest = ? AND kind = ? AND stage NOT NULL",
                         "td", ruling->player.text, ruling->kind);
}
