#include "server/store/challenges.h"

#include "server/store/change_list.h"
#include "server/store/deals.h"
#include "server/store/entries.h"
#include "server/store/first_tries.h"
#include "server/store/players.h"

enum {
    MAX_COUNTED_OPEN = 1000,
    // Two machines may each make a challenge from one solve, before either hears of the other's.
    MAX_OPEN_A_SOLVE = 8,
    PRUNED_A_STEP = 16,
};

void challenges_save(struct database *database, const struct challenge *challenge, bool is_copied)
{
    int64_t owner = players_keep(database, &challenge->owner, NULL);
    DATABASE_RUN(database,
                 "INSERT OR IGNORE INTO challenges"
                 " (" DEAL_COLUMNS ", code, owner, daily, source, made_ms, closes_ms, copied)"
                 " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 "Dtittiid", &challenge->deal, challenge->code.text, owner, challenge->daily,
                 challenge->result.text, challenge->made_unix_ms, challenge->closes_unix_ms,
                 is_copied);
    if (!database_changed_rows(database))
        return;
    entries_add_all(database, challenge);
    if (!is_copied)
        change_list_add(database, CHANGE_CHALLENGE, challenge->code.text, challenge->made_unix_ms);
}

bool challenges_find(struct database *database, const char *code, struct challenge *challenge)
{
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT code, digest, daily, source, made_ms, closes_ms, " DEAL_COLUMNS
                       " FROM challenges JOIN players ON number = owner WHERE code = ?",
                       "t", code);
    if (!database_next(database, row))
        return false;
    *challenge = (struct challenge){.made_unix_ms = sqlite3_column_int64(row, 4),
                                    .closes_unix_ms = sqlite3_column_int64(row, 5),
                                    .deal = deals_read(row, 6)};
    database_copy_text(row, 0, challenge->code.text, sizeof challenge->code.text);
    database_copy_text(row, 1, challenge->owner.text, sizeof challenge->owner.text);
    database_copy_text(row, 2, challenge->daily, sizeof challenge->daily);
    database_copy_text(row, 3, challenge->result.text, sizeof challenge->result.text);
    return deals_is_sound(&challenge->deal) && challenge->deal.seed[0];
}

struct first_try challenges_look_up(struct database *database, const struct store_task *task,
                                    const char *code, struct found_challenge *found)
{
    const struct challenge *challenge = &found->challenge;
    sqlite3_stmt *row = database_query(
        database,
        "SELECT answers, coalesce(nullif(player_name, ''), (SELECT name FROM entries JOIN results"
        "  ON id = result WHERE entries.challenge = code AND entries.player = owner))"
        " FROM challenges JOIN players ON number = owner WHERE code = ?"
        " AND (source = '' OR EXISTS (SELECT 1 FROM results WHERE id = source))",
        "t", code);
    if (!database_next(database, row) || !challenges_find(database, code, &found->challenge)) {
        *found = (struct found_challenge){0};
        return (struct first_try){0};
    }
    found->answers = sqlite3_column_int64(row, 0);
    database_copy_text(row, 1, found->owner_name, sizeof found->owner_name);

    struct first_try first_try = {.is_spent = true};
    if (!entries_has(database, &challenge->code, &task->asker))
        first_try = first_tries_read(database, &task->asker, &challenge->deal, challenge->daily,
                                     task->asked_unix_ms);
    found->is_tried = first_try.is_spent;
    return first_try;
}

struct found_challenge challenges_find_open(struct database *database,
                                            const struct store_task *task,
                                            const struct result *solve)
{
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT code FROM challenges WHERE source = ?1 AND closes_ms > ?3"
        " UNION ALL SELECT code FROM challenges WHERE code = ?2 AND closes_ms > ?3 LIMIT ?4",
        "ttid", solve->id.text, solve->challenge.text, task->asked_unix_ms, MAX_OPEN_A_SOLVE);
    struct found_challenge first = {0};
    while (database_next(database, rows)) {
        struct found_challenge found;
        challenges_look_up(database, task, database_text(rows, 0), &found);
        if (found.challenge.code.text[0] && !found.is_tried)
            return found;
        if (!first.challenge.code.text[0])
            first = found;
    }
    return first;
}

int64_t challenges_count_open(struct database *database, const struct store_task *task)
{
    return DATABASE_RUN(database,
                        "SELECT count(*) FROM"
                        " (SELECT 1 FROM challenges WHERE owner = ? AND closes_ms > ? LIMIT ?)",
                        "iid", players_number(database, &task->asker), task->asked_unix_ms,
                        MAX_COUNTED_OPEN);
}

void challenges_read_list(struct database *database, struct store_task *task)
{
    struct challenges_task *list = &task->as.challenges;
    list->found = arena_take(&task->arena, CHALLENGES_LISTED * sizeof *list->found);
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT code FROM challenges WHERE code IN (SELECT * FROM"
        "  (SELECT code FROM challenges WHERE owner = ?1 ORDER BY made_ms DESC LIMIT ?2)"
        "  UNION ALL SELECT * FROM"
        "  (SELECT challenge FROM entries WHERE player = ?1 ORDER BY result DESC LIMIT ?2))"
        " ORDER BY made_ms DESC, code",
        "id", players_number(database, &task->asker), CHALLENGES_LISTED);
    while (list->count < CHALLENGES_LISTED && database_next(database, rows)) {
        struct found_challenge *found = &list->found[list->count];
        challenges_look_up(database, task, database_text(rows, 0), found);
        list->count += found->challenge.code.text[0] != '\0';
    }
}

// `deletion` returns the code and the owner of each challenge that it deletes.
static bool delete_all(struct database *database, sqlite3_stmt *deletion)
{
    bool has_deleted = false;
    while (database_next(database, deletion)) {
        const char *code = database_text(deletion, 0);
        DATABASE_RUN(database, "DELETE FROM entries WHERE challenge = ? AND player = ?", "ti", code,
                     (int64_t)sqlite3_column_int64(deletion, 1));
        change_list_remove(database, CHANGE_CHALLENGE, code);
        has_deleted = true;
    }
    return has_deleted;
}

bool challenges_erase(struct database *database, int64_t player, const char *made_ms,
                      const struct ruling *erasure)
{
    return delete_all(database, database_query(database,
                                               "DELETE FROM challenges WHERE owner = ?"
                                               " AND made_ms = ? AND +made_ms <= ?"
                                               " RETURNING code, owner",
                                               "iti", player, made_ms, erasure->unix_ms));
}

bool challenges_prune_some(struct database *database, int64_t before_unix_ms)
{
    return delete_all(database, database_query(database,
                                               "DELETE FROM challenges WHERE code IN (SELECT code"
                                               " FROM challenges WHERE answers = 0"
                                               " AND closes_ms < ? LIMIT ?) RETURNING code, owner",
                                               "id", before_unix_ms, PRUNED_A_STEP));
}

// Nobody could be dealt a layout whose solve has gone.
void challenges_withdraw(struct database *database, const char *result)
{
    DATABASE_RUN(database, "DELETE FROM entries WHERE result = ?", "t", result);
    DATABASE_RUN(database, "UPDATE challenges SET closes_ms = 0 WHERE source = ?", "t", result);
}
