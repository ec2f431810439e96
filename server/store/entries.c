#include "server/store/entries.h"

#include "server/store/attempts.h"
#include "server/store/players.h"

enum {
    MAX_UNPLACED = 20
};

#define ENTER(is_source) \
    "INSERT OR IGNORE INTO entries" \
    " (challenge, player, challenger, result, is_source, is_placed, is_fair, total_ms, moves)" \
    " SELECT code, player, nullif(owner, player), id, " is_source ", " is_source \
    " OR seed_rank > 0, (seed_rank > 0 AND reason != 'late') OR NOT " is_source \
    ", total_ms, moves" \
    " FROM challenges JOIN results"
#define ENTER_SOURCE ENTER("1") " ON id = source AND player = +owner AND start IS NOT NULL"
// A challenger who began with a solve has no try, though that solve may not have arrived yet.
// clang-format off
#define ENTER_TRY(index) \
    ENTER("0") index " ON challenge = code AND challenge != '' AND reason != 'removed'" \
    " AND (player != owner OR source = '') AND " SAME_DEAL("results", "challenges")
// clang-format on

#define OF_KEY "challenge = ? AND player = (SELECT number FROM players WHERE digest = ?)"

struct digest entries_add_try(struct database *database, const struct result *result)
{
    struct digest challenger = {0};
    sqlite3_stmt *rows = database_query(
        database,
        ENTER_TRY(
            "") " WHERE id = ? RETURNING (SELECT digest FROM players WHERE number = challenger)",
        "t", result->id.text);
    while (database_next(database, rows))
        database_copy_text(rows, 0, challenger.text, sizeof challenger.text);
    return challenger;
}

void entries_add_source(struct database *database, const struct result_id *id)
{
    // Few results are sources, and looking is cheaper than an insertion that finds nothing.
    if (DATABASE_RUN(database, "SELECT 1 FROM challenges WHERE source = ? LIMIT 1", "t", id->text))
        DATABASE_RUN(database, ENTER_SOURCE " WHERE source = ?", "t", id->text);
}

void entries_add_all(struct database *database, const struct challenge *challenge)
{
    if (challenge->result.text[0])
        entries_add_source(database, &challenge->result);
    DATABASE_RUN(
        database,
        ENTER_TRY(" INDEXED BY results_of_challenge") " WHERE code = ? AND NOT " HAS_EARLIER_ATTEMPT
                                                      " ORDER BY +id",
        "t", challenge->code.text);
}

bool entries_has(struct database *database, const struct challenge_code *code,
                 const struct digest *player)
{
    return DATABASE_RUN(database, "SELECT 1 FROM entries WHERE " OF_KEY, "tt", code->text,
                        player->text);
}

struct result_id entries_placed_result(struct database *database, const struct challenge_code *code,
                                       const struct digest *player)
{
    struct result_id id = {0};
    sqlite3_stmt *row =
        database_query(database, "SELECT result FROM entries WHERE " OF_KEY " AND is_placed", "tt",
                       code->text, player->text);
    if (database_next(database, row))
        database_copy_text(row, 0, id.text, sizeof id.text);
    return id;
}

#define UNPLACED \
    "SELECT (SELECT " NAME_NOW " FROM results WHERE id = result), player = ?2 FROM entries" \
    " WHERE challenge = ?1 AND NOT is_placed"

struct list entries_read_unplaced(struct database *database, const struct challenge_code *code,
                                  int64_t asker, struct arena *arena)
{
    struct unplaced_entry *unplaced = arena_take(arena, MAX_UNPLACED * sizeof *unplaced);
    sqlite3_stmt *rows =
        database_query(database,
                       UNPLACED " AND player = ?2 UNION ALL SELECT * FROM (" UNPLACED
                                " AND player != ?2 ORDER BY result DESC LIMIT ?3)",
                       "tid", code->text, asker, MAX_UNPLACED);
    size_t count = 0;
    while (count < MAX_UNPLACED && database_next(database, rows))
        unplaced[count++] = (struct unplaced_entry){database_keep_text(rows, 0, arena),
                                                    sqlite3_column_int(rows, 1)};
    return (struct list){unplaced, count};
}

void entries_erase_orphan(struct database *database, const char *number)
{
    DATABASE_RUN(database,
                 "DELETE FROM entries WHERE number = ?"
                 " AND NOT EXISTS (SELECT 1 FROM challenges WHERE code = challenge)",
                 "t", number);
}
