#include "server/store/writes.h"

#include <stdio.h>

#include "server/store/bests.h"
#include "server/store/changes.h"
#include "server/store/columns.h"
#include "server/store/players.h"
#include "server/store/result_rules.h"
#include "server/store/rulings.h"
#include "server/store/sights.h"
#include "server/store/spent_dailies.h"

// The game dates a deal from the first sight, so a try that began later than this is another one.
enum {
    SAME_SIGHT_MS = 2000
};

// A player's attempts at a deal. Naming both values of `averaged` lets the index reach `player`.
#define ATTEMPTS \
    "player = ?1 AND seed = ?2 AND rows = ?3 AND cols = ?4 AND shuffle = ?5 AND averaged IN (0, " \
    "1)"
// Machines hear of attempts in different orders, so all of them take the first by this key.
#define ITS_AGE "(unix_ms, seed_rank = 0, id)"
#define OUR_AGE "(?6, ?7, ?8)"
#define ATTEMPT_TYPES "itdddidt"
#define ATTEMPT_VALUES(player, result) \
    player, (result)->deal.seed, (result)->deal.rows, (result)->deal.cols, (result)->deal.shuffle, \
        (result)->unix_ms, (result)->seed_rank == RANK_NONE, (result)->id.text

static bool has_earlier_attempt(struct database *database, int64_t player,
                                const struct result *result)
{
    return DATABASE_RUN(
        database, "SELECT 1 FROM results WHERE " ATTEMPTS " AND " ITS_AGE " < " OUR_AGE " LIMIT 1",
        ATTEMPT_TYPES, ATTEMPT_VALUES(player, result));
}

// An attempt made here comes after those that are here already, whatever the clocks say.
static void date_after_known_attempt(struct database *database, int64_t player,
                                     struct result *result)
{
    const struct deal *deal = &result->deal;
    int64_t known_ms =
        DATABASE_RUN(database, "SELECT unix_ms FROM results WHERE " ATTEMPTS " LIMIT 1", "itddd",
                     player, deal->seed, deal->rows, deal->cols, deal->shuffle);
    if (result->unix_ms <= known_ms)
        result->unix_ms = known_ms + 1;
}

// False if the result was there already.
static bool insert(struct database *database, int64_t player, const struct result *result,
                   bool is_copied)
{
    const char *sql = columns_sql(database, COLUMNS_TO_SAVE,
                                  "INSERT INTO results (number, player, copied, $columns) VALUES"
                                  " (1 + max(ifnull((SELECT max(number) FROM results), 0),"
                                  "          (SELECT highest FROM deleted_results)), ?, ?, $values)"
                                  " ON CONFLICT (id) DO NOTHING");
    columns_insert(database, database_query(database, sql, "id", player, is_copied),
                   COLUMNS_TO_SAVE, result);
    return database_changed_rows(database) > 0;
}

static void add_to_tally(struct database *database, int64_t player, const struct deal *deal,
                         int solves)
{
    DATABASE_RUN(database,
                 "INSERT INTO tallies VALUES (?, ?, ?, ?)"
                 " ON CONFLICT DO UPDATE SET solves = solves + excluded.solves",
                 "iddd", player, deal->rows, deal->cols, solves);
}

static void unrank_later_attempts(struct database *database, int64_t player,
                                  const struct result *result)
{
    DATABASE_RUN(database,
                 "UPDATE results INDEXED BY results_tried SET seed_rank = 0, size_rank = 0, reason "
                 "= 'repeat' WHERE " ATTEMPTS " AND seed_rank > 0 AND " ITS_AGE " > " OUR_AGE,
                 ATTEMPT_TYPES, ATTEMPT_VALUES(player, result));
    if (database_changed_rows(database) > 0)
        bests_find_again(database, player, &result->deal);
}

// The result may have been on its way here while its player was renamed or erased. Returns false
// if it must not be kept.
static bool apply_rulings(struct database *database, struct result *result)
{
    const char *player = result->player.text;
    struct ruling ruling;
    if (rulings_find(database, RULING_ERASURE, player, &ruling) &&
        ruling_covers(&ruling, &result->id)) {
        spent_dailies_note(database, &ruling, result->daily, &result->deal);
        return false;
    }
    if (rulings_find(database, RULING_RENAME, player, &ruling) &&
        ruling_covers(&ruling, &result->id))
        memcpy(result->name, ruling.name, sizeof result->name);
    return true;
}

static void save(struct database *database, struct save_task *task, bool is_copied)
{
    // Its date and ranks may change here, while the hub may still be reading the original.
    struct result result = task->result;
    const struct deal *deal = &result.deal;
    if (!apply_rulings(database, &result))
        return;
    result.is_by_program |= result_rules_is_inhuman(result.moves, result.elapsed_ms);
    int64_t player = players_keep(database, &result.player, result.start ? result.name : NULL);
    if (deal->seed[0] && !is_copied)
        date_after_known_attempt(database, player, &result);
    int64_t seen_unix_ms = deal->seed[0] ? sights_take(database, &result) : 0;
    bool was_seen_before = seen_unix_ms && seen_unix_ms < task->dealt_unix_ms - SAME_SIGHT_MS;
    bool is_first = deal->seed[0] && !was_seen_before &&
                    !has_earlier_attempt(database, player, &result) &&
                    !spent_dailies_has(database, &result.player, result.daily, deal);
    task->is_repeat = result.seed_rank != RANK_NONE && !is_first;
    if (task->is_repeat) {
        result.seed_rank = result.size_rank = RANK_NONE;
        snprintf(result.reason, sizeof result.reason, "%s", unranked_terms[UNRANKED_REPEAT].word);
    }
    if (!insert(database, player, &result, is_copied))
        return;
    if (is_first && is_copied)
        unrank_later_attempts(database, player, &result);
    if (!result.start)
        return;

    add_to_tally(database, player, deal, 1);
    task->is_fastest = bests_offer(database, player, &result, SCORE_TOTAL_MS);
    task->is_best_time = bests_offer(database, player, &result, SCORE_ELAPSED_MS);
    task->is_shortest = bests_offer(database, player, &result, SCORE_MOVES);
}

bool writes_save(struct database *database, struct task_queue *saves)
{
    database_begin_write(database);
    for (struct store_task *task = STAILQ_FIRST(saves); task && !database->has_failed;
         task = STAILQ_NEXT(task, in_runner)) {
        if (task->kind == STORE_SAVE)
            save(database, &task->as.save, false);
        else
            changes_write(database, task);
    }
    return database_end(database);
}

void writes_copy(struct database *database, const struct result *result)
{
    save(database, &(struct save_task){.result = *result}, true);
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
        bests_find_again(database, player, &size);
    } else {
        database_fail(database, "there is no such result");
    }
    return database_end(database);
}
