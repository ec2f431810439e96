#include "server/store/races.h"

#include <stdlib.h>

#include "server/store/change_list.h"
#include "server/store/deals.h"
#include "server/store/entries.h"
#include "server/store/players.h"
#include "server/store/rulings.h"

enum {
    MAX_RACES_A_ROOM = 5000,
    PAGE_ENOUGH_RACERS = 400,
    MAX_RIVALS = 100,
};

#define SURPLUS_RACES "SELECT id FROM races WHERE room_id = ? ORDER BY id DESC LIMIT 4 OFFSET ?"

// Each race of player ?1, among their latest thousand, against each other player in it. A key with
// two seats counts by its better place. Someone who did not finish gets a place beyond all others.
// A challenge counts as one more race.
#define MEETINGS \
    "SELECT other.player AS rival, min(ifnull(own.place, 999)) AS ours," \
    " min(ifnull(other.place, 999)) AS theirs" \
    " FROM (SELECT race, player, place, kicked FROM racers WHERE player = ?1" \
    "       ORDER BY race DESC LIMIT 1000) AS own" \
    " CROSS JOIN racers AS other ON other.race = own.race AND other.player != own.player" \
    " WHERE NOT own.kicked AND NOT other.kicked GROUP BY own.race, other.player" \
    " UNION ALL " ENTRY_MEETINGS

// The race may have been on its way here while one of its racers was renamed or erased.
static void apply_ruling(struct database *database, enum ruling_kind kind,
                         const struct result_id *race, struct racer_outcome *racer)
{
    const char *player = racer->is_bot ? racer->ghost_of.text : racer->player.text;
    struct ruling ruling;
    if (*player && rulings_find(database, kind, player, &ruling) &&
        ruling_covers(&ruling, racer->result.text[0] ? &racer->result : race))
        ruling_amend_racer(&ruling, racer);
}

static void save_racer(struct database *database, const struct race_outcome *outcome, int position)
{
    struct racer_outcome copy = outcome->racers[position];
    struct racer_outcome *racer = &copy;
    apply_ruling(database, RULING_ERASURE, &outcome->id, racer);
    apply_ruling(database, RULING_RENAME, &outcome->id, racer);
    int64_t player = racer->player.text[0] ? players_keep(database, &racer->player, NULL) : 0;
    DATABASE_RUN(database,
                 "INSERT INTO racers VALUES"
                 " (?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, nullif(?, 0),"
                 " ?, ?, ?, ?, nullif(?, ''), ?, ?)",
                 "tditttddtiiiiitii", outcome->id.text, position, player, racer->handle,
                 racer->name, racer->result.text, racer->is_bot, racer->was_kicked,
                 racer_status_words[racer->status], racer->place, racer->moves, racer->elapsed_ms,
                 racer->percent, racer->wins, racer->ghost_of.text, racer->lag_ms, racer->points);
}

// Nobody could ask for a race whose people have all been erased.
static void delete_if_nameless(struct database *database, const char *id)
{
    if (DATABASE_RUN(database, "SELECT 1 FROM racers WHERE race = ? AND player NOT NULL", "t", id))
        return;
    DATABASE_RUN(database, "DELETE FROM racers WHERE race = ?", "t", id);
    DATABASE_RUN(database, "DELETE FROM races WHERE id = ?", "t", id);
    change_list_remove(database, CHANGE_RACE, id);
}

void races_amend(struct database *database, const char *id, const struct ruling *ruling)
{
    int64_t player = players_number(database, &ruling->player);
    if (ruling->kind == RULING_RENAME) {
        DATABASE_RUN(database,
                     "UPDATE racers SET handle = iif(bot, ?5, ?4), name = iif(bot, ?5, ?4)"
                     " WHERE race = ?1 AND (+player = ?2 OR +ghost_of = ?3)",
                     "tittt", id, player, ruling->player.text, ruling->name,
                     ghost_name(ruling->name).text);
        return;
    }
    DATABASE_RUN(database,
                 "UPDATE racers SET player = NULL, ghost_of = NULL, handle = ?4, name = ?4,"
                 " result = '' WHERE race = ?1 AND (+player = ?2 OR +ghost_of = ?3)",
                 "titt", id, player, ruling->player.text, ERASED_NAME);
    delete_if_nameless(database, id);
}

void races_save(struct database *database, const struct race_outcome *outcome)
{
    int64_t number = DATABASE_RUN(
        database,
        "INSERT INTO races (" DEAL_COLUMNS ", id, room_id, room, unix_ms, chosen_seed,"
        " by_moves, match_id, match_race, match_seed)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?)"
        " ON CONFLICT (id) DO NOTHING RETURNING number",
        "Dtttiddtit", &outcome->deal, outcome->id.text, outcome->room_id.text, outcome->room_name,
        outcome->unix_ms, outcome->is_seed_chosen, outcome->score == MEASURE_MOVES,
        outcome->match_id.text, outcome->match_race, outcome->match_seed);
    if (!number)
        return;
    for (int i = 0; i < outcome->count; i++)
        save_racer(database, outcome, i);
    delete_if_nameless(database, outcome->id.text);
    // The limit is for each room, so that nobody can push out the races of another group.
    DATABASE_RUN(database, "DELETE FROM racers WHERE race IN (" SURPLUS_RACES ")", "td",
                 outcome->room_id.text, MAX_RACES_A_ROOM);
    DATABASE_RUN(database, "DELETE FROM races WHERE id IN (" SURPLUS_RACES ")", "td",
                 outcome->room_id.text, MAX_RACES_A_ROOM);
}

void races_count_duel(struct database *database, struct race_outcome *outcome)
{
    const struct racer_outcome *two[2];
    if (!race_outcome_duellists(outcome, two))
        return;
    int64_t first = players_number(database, &two[0]->player);
    int64_t second = players_number(database, &two[1]->player);
    sqlite3_stmt *row = database_query(
        database,
        "SELECT sum(ours < theirs), sum(ours > theirs) FROM (" MEETINGS ") WHERE rival = ?2", "ii",
        first, second);
    while (database_next(database, row)) {
        outcome->duel_wins[0] = sqlite3_column_int64(row, 0);
        outcome->duel_wins[1] = sqlite3_column_int64(row, 1);
    }
}

static enum racer_status read_status(sqlite3_stmt *row, int column)
{
    enum racer_status status = RACER_FINISHED;
    while (status < RACER_TIMEOUT &&
           strcmp(database_text(row, column), racer_status_words[status]) != 0)
        status++;
    return status;
}

static void read_racers(struct database *database, struct race_outcome *outcome)
{
    // A solve that has been removed or pruned can no longer be replayed.
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT digest, handle, ifnull(nullif(player_name, ''), racers.name),"
        " iif(results.start IS NULL, '', result), bot, kicked, status, place, racers.moves,"
        " racers.elapsed_ms, percent, wins, ghost_of, lag_ms, points FROM racers"
        " LEFT JOIN players ON players.number = racers.player"
        " LEFT JOIN results ON results.id = result WHERE race = ? ORDER BY position",
        "t", outcome->id.text);
    int most = outcome->count;
    for (outcome->count = 0; outcome->count < most && database_next(database, rows);) {
        struct racer_outcome *racer = &outcome->racers[outcome->count++];
        database_copy_text(rows, 0, racer->player.text, sizeof racer->player.text);
        database_copy_text(rows, 1, racer->handle, sizeof racer->handle);
        database_copy_text(rows, 2, racer->name, sizeof racer->name);
        database_copy_text(rows, 3, racer->result.text, sizeof racer->result.text);
        racer->is_bot = sqlite3_column_int(rows, 4);
        racer->was_kicked = sqlite3_column_int(rows, 5);
        racer->status = read_status(rows, 6);
        racer->place = sqlite3_column_int64(rows, 7);
        racer->moves = sqlite3_column_int64(rows, 8);
        racer->elapsed_ms = sqlite3_column_int64(rows, 9);
        racer->percent = sqlite3_column_int64(rows, 10);
        racer->wins = sqlite3_column_int64(rows, 11);
        database_copy_text(rows, 12, racer->ghost_of.text, sizeof racer->ghost_of.text);
        racer->lag_ms = sqlite3_column_int64(rows, 13);
        racer->points = sqlite3_column_int64(rows, 14);
    }
}

struct race_outcome *races_find(struct database *database, const char *id)
{
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT id, room_id, room, unix_ms, " DEAL_COLUMNS ", chosen_seed,"
                       " (SELECT min(count(*), ?2) FROM racers WHERE race = id),"
                       " by_moves, match_id, match_race, match_seed"
                       " FROM races WHERE id = ?1",
                       "td", id, ROOM_MAX_RACERS);
    if (!database_next(database, row))
        return NULL;
    struct race_outcome *outcome = race_outcome_create(sqlite3_column_int(row, 10));
    database_copy_text(row, 0, outcome->id.text, sizeof outcome->id.text);
    database_copy_text(row, 1, outcome->room_id.text, sizeof outcome->room_id.text);
    database_copy_text(row, 2, outcome->room_name, sizeof outcome->room_name);
    outcome->unix_ms = sqlite3_column_int64(row, 3);
    outcome->deal = deals_read(row, 4);
    if (!deals_is_sound(&outcome->deal))
        outcome->deal.series = SERIES_NONE;
    outcome->is_seed_chosen = sqlite3_column_int(row, 9);
    outcome->score = sqlite3_column_int(row, 11) ? MEASURE_MOVES : MEASURE_TIME;
    database_copy_text(row, 12, outcome->match_id.text, sizeof outcome->match_id.text);
    outcome->match_race = sqlite3_column_int64(row, 13);
    database_copy_text(row, 14, outcome->match_seed, sizeof outcome->match_seed);
    read_racers(database, outcome);
    return outcome;
}

// Ids begin with the time, and "~" sorts after all of them.
static sqlite3_stmt *query_room(struct database *database, const char *room_id, const char *after)
{
    return database_query(database,
                          "SELECT id FROM races WHERE room_id = ? AND id < ? ORDER BY id DESC",
                          "tt", room_id, *after ? after : "~");
}

struct race_outcome *races_last_of_room(struct database *database, const struct result_id *room_id)
{
    sqlite3_stmt *row = query_room(database, room_id->text, "");
    struct race_outcome *outcome =
        database_next(database, row) ? races_find(database, database_text(row, 0)) : NULL;
    if (outcome)
        races_count_duel(database, outcome);
    return outcome;
}

void races_read_page(struct database *database, struct store_task *task)
{
    struct races_task *page = &task->as.races;
    const char *after = page->after.text;
    sqlite3_stmt *rows =
        page->room_id.text[0]
            ? query_room(database, page->room_id.text, after)
            : database_query(database,
                             "SELECT DISTINCT race FROM racers WHERE player = ? AND race < ? ORDER "
                             "BY race DESC",
                             "it", players_number(database, &task->asker), *after ? after : "~");
    int racers = 0;
    while (!page->has_more && database_next(database, rows)) {
        page->has_more = page->count == RACES_A_PAGE || racers >= PAGE_ENOUGH_RACERS;
        struct race_outcome *outcome =
            page->has_more ? NULL : races_find(database, database_text(rows, 0));
        if (outcome) {
            page->outcomes[page->count++] = outcome;
            racers += outcome->count;
        }
    }
}

void races_read_rivals(struct database *database, struct store_task *task)
{
    struct rival_score *rivals = arena_take(&task->arena, MAX_RIVALS * sizeof *rivals);
    task->as.rivals.items = rivals;
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT coalesce(nullif((SELECT player_name FROM players WHERE number = rival), ''),"
        "  (SELECT name FROM racers WHERE player = rival ORDER BY race DESC LIMIT 1),"
        "  (SELECT name FROM entries JOIN results ON id = result WHERE entries.player = rival"
        "   ORDER BY result DESC LIMIT 1)) AS name,"
        " sum(ours < theirs) AS won, sum(ours > theirs) AS lost FROM (" MEETINGS ")"
        " GROUP BY rival HAVING won + lost > 0 ORDER BY won + lost DESC, name LIMIT ?2",
        "id", players_number(database, &task->asker), MAX_RIVALS);
    while (database_next(database, rows)) {
        char *name = arena_take(&task->arena, NAME_MAX_BYTES + 1);
        database_copy_text(rows, 0, name, NAME_MAX_BYTES + 1);
        rivals[task->as.rivals.count++] = (struct rival_score){name, sqlite3_column_int64(rows, 1),
                                                               sqlite3_column_int64(rows, 2)};
    }
}
