#include "server/store/writes.h"

#include <stdio.h>

#include "server/store/attempts.h"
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

// An attempt made here comes after those that are here already, whatever the clocks say. Returns
// false if there are none.
static bool date_after_known_attempt(struct database *database, int64_t player,
                                     struct result *result)
{
    int64_t just_after_ms = attempts_time_after(database, player, &result->deal);
    if (result->unix_ms < just_after_ms)
        result->unix_ms = just_after_ms;
    return just_after_ms != 0;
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

// Ends the player's try at the result's deal, and returns whether it was their first.
static bool end_try(struct database *database, int64_t player, struct result *result,
                    int64_t dealt_unix_ms, bool is_copied)
{
    int64_t seen_unix_ms = sights_take(database, result);
    bool was_seen_before = seen_unix_ms && seen_unix_ms < dealt_unix_ms - SAME_SIGHT_MS;
    bool was_tried_before = is_copied ? attempts_have_earlier(database, player, result)
                                      : date_after_known_attempt(database, player, result);
    return !was_seen_before && !was_tried_before &&
           !spent_dailies_has(database, &result->player, result->daily, &result->deal);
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
    bool is_first =
        deal->seed[0] && end_try(database, player, &result, task->dealt_unix_ms, is_copied);
    task->is_repeat = result.seed_rank != RANK_NONE && !is_first;
    if (task->is_repeat) {
        result.seed_rank = result.size_rank = RANK_NONE;
        snprintf(result.reason, sizeof result.reason, "%s", unranked_terms[UNRANKED_REPEAT].word);
    }
    if (!insert(database, player, &result, is_copied))
        return;
    if (is_first && is_copied && attempts_unrank_later(database, player, &result))
        bests_find_again(database, player, deal);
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
