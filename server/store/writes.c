#include "server/store/writes.h"

#include <stdio.h>

#include "server/store/packing.h"
#include "server/store/reads.h"

static int64_t number_of_player(struct database *database, const struct digest *player)
{
    int64_t number = reads_player_number(database, player);
    return number
               ? number
               : DATABASE_RUN(database, "INSERT INTO players (digest) VALUES (?) RETURNING number",
                              "t", player->text);
}

// Naming both values of `averaged` lets the index reach `player`.
static bool has_tried(struct database *database, int64_t player, const struct deal *deal)
{
    return DATABASE_RUN(database,
                        "SELECT 1 FROM results WHERE player = ? AND seed = ? AND rows = ?"
                        " AND cols = ? AND shuffle = ? AND averaged IN (0, 1) LIMIT 1",
                        "itddd", player, deal->seed, deal->rows, deal->cols, deal->shuffle);
}

static bool has_changed_a_row(const struct database *database)
{
    return !database->has_failed && sqlite3_changes(database->connection) > 0;
}

// The new row's number, or 0 if the result was there already.
static int64_t insert(struct database *database, int64_t player, const struct result *result)
{
    struct packed packed = packing_pack(result);
    DATABASE_RUN(database,
                 "INSERT INTO results (id, player, averaged, size_rank, seed_rank, " GAME_COLUMNS
                 ")"
                 " VALUES (?, ?, ?, ?, ?, " GAME_PLACES ") ON CONFLICT (id) DO NOTHING",
                 "tiddd" GAME_TYPES, result->id.text, player, result->is_averaged,
                 result->size_rank, result->seed_rank, GAME_VALUES(result, &packed));
    packing_free(&packed);
    return has_changed_a_row(database) ? sqlite3_last_insert_rowid(database->connection) : 0;
}

static bool offer_best(struct database *database, int64_t player, const struct deal *deal,
                       enum measure measure, int64_t score, int64_t number)
{
    DATABASE_RUN(
        database,
        "INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET score = excluded.score, result = excluded.result WHERE excluded.score < score",
        "ddtiii", deal->rows, deal->cols, measure_words[measure], player, score, number);
    return has_changed_a_row(database);
}

static void add_to_tally(struct database *database, int64_t player, const struct deal *deal,
                         int solves)
{
    DATABASE_RUN(database,
                 "INSERT INTO tallies VALUES (?, ?, ?, ?)"
                 " ON CONFLICT DO UPDATE SET solves = solves + excluded.solves",
                 "iddd", player, deal->rows, deal->cols, solves);
}

static void save(struct database *database, struct store_task *task)
{
    // The hub may read the task meanwhile, so the verdict goes into a copy.
    struct result judged = task->result;
    const struct result *result = &judged;
    const struct deal *deal = &result->deal;
    int64_t player = number_of_player(database, &result->player);
    if (result->seed_rank != RANK_NONE && has_tried(database, player, deal)) {
        judged.seed_rank = judged.size_rank = RANK_NONE;
        snprintf(judged.reason, sizeof judged.reason, "%s", unranked_terms[UNRANKED_REPEAT].word);
    }
    int64_t number = insert(database, player, result);
    if (!number || !result->start)
        return;

    add_to_tally(database, player, deal, 1);
    task->is_fastest = result->size_rank == RANK_BY_BOTH &&
                       offer_best(database, player, deal, MEASURE_TIME, result->total_ms, number);
    task->is_shortest = result->size_rank != RANK_NONE &&
                        offer_best(database, player, deal, MEASURE_MOVES, result->moves, number);
}

bool writes_save(struct database *database, struct task_queue *saves)
{
    database_begin_write(database);
    for (struct store_task *task = STAILQ_FIRST(saves); task && !database->has_failed;
         task = STAILQ_NEXT(task, in_runner))
        save(database, task);
    return database_end(database);
}

static void find_bests_again(struct database *database, int64_t player, const struct deal *deal)
{
    DATABASE_RUN(database, "DELETE FROM bests WHERE rows = ? AND cols = ? AND player = ?", "ddi",
                 deal->rows, deal->cols, player);
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT number, size_rank, total_ms, moves FROM results WHERE averaged"
        " AND player = ? AND rows = ? AND cols = ? AND size_rank > 0 ORDER BY number",
        "idd", player, deal->rows, deal->cols);
    while (database_next(database, rows)) {
        int64_t number = sqlite3_column_int64(rows, 0);
        if (sqlite3_column_int(rows, 1) == RANK_BY_BOTH)
            offer_best(database, player, deal, MEASURE_TIME, sqlite3_column_int64(rows, 2), number);
        offer_best(database, player, deal, MEASURE_MOVES, sqlite3_column_int64(rows, 3), number);
    }
}

bool writes_remove(struct database *database, const char *id)
{
    database_begin_write(database);
    sqlite3_stmt *row = database_query(
        database,
        "UPDATE results SET name = '', start = NULL, record = NULL, reason = 'removed',"
        " averaged = 0, size_rank = 0, seed_rank = 0 WHERE id = lower(trim(?))"
        " AND start IS NOT NULL RETURNING player, rows, cols",
        "t", id);
    if (database_next(database, row)) {
        int64_t player = sqlite3_column_int64(row, 0);
        struct deal size = {sqlite3_column_int(row, 1), sqlite3_column_int(row, 2)};
        add_to_tally(database, player, &size, -1);
        find_bests_again(database, player, &size);
    } else {
        database_fail(database, "there is no such result");
    }
    return database_end(database);
}
