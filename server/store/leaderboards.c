#include "server/store/leaderboards.h"

#include <stdlib.h>

#include "server/store/players.h"

#define ENTRY_COLUMNS \
    "SELECT name, moves, total_ms, id, results.player = ?1, ifnull(nullif(" \
    "(SELECT player_name FROM players WHERE players.number = results.player), ''), name)"
#define OF_SIZE \
    ENTRY_COLUMNS " FROM bests JOIN results ON id = result" \
                  " WHERE bests.rows = ?2 AND bests.cols = ?3 AND measure = ?4"
#define ON_SEED \
    ENTRY_COLUMNS " FROM results WHERE seed = ?2 AND daily = ?3 AND rows = ?4 AND cols = ?5" \
                  " AND shuffle = ?6"
// Two indexes serve a seed: one has the many who may have chosen it, and the other has the few to
// whom the server dealt it. The best of each are merged.
#define SEED_TOP(ranks, score) \
    "SELECT * FROM (" ON_SEED " AND " ranks " AND NOT averaged ORDER BY " score ", id LIMIT ?7)" \
    " UNION ALL " ON_SEED " AND " ranks " AND averaged = 1 ORDER BY " score ", id LIMIT ?7"

static sqlite3_stmt *query_everyone(struct database *database, const struct top_task *top,
                                    int64_t asker)
{
    const struct deal *deal = &top->deal;
    if (!deal->seed[0])
        return database_query(database, OF_SIZE " ORDER BY score, result LIMIT ?5", "iddti", asker,
                              deal->rows, deal->cols, measure_words[top->by], top->limit);
    return database_query(database,
                          top->by == MEASURE_TIME ? SEED_TOP("seed_rank = 2", "total_ms")
                                                  : SEED_TOP("seed_rank > 0", "moves"),
                          "ittdddi", asker, deal->seed, top->daily, deal->rows, deal->cols,
                          deal->shuffle, top->limit);
}

static sqlite3_stmt *query_one(struct database *database, const struct top_task *top, int64_t asker,
                               int64_t player)
{
    const struct deal *deal = &top->deal;
    if (!deal->seed[0])
        return database_query(database, OF_SIZE " AND bests.player = ?5", "iddti", asker,
                              deal->rows, deal->cols, measure_words[top->by], player);
    return database_query(
        database, ON_SEED " AND averaged IN (0, 1) AND player = ?7 AND seed_rank >= ?8", "ittdddid",
        asker, deal->seed, top->daily, deal->rows, deal->cols, deal->shuffle, player,
        top->by == MEASURE_TIME ? RANK_BY_BOTH : RANK_BY_MOVES);
}

static struct top_entry read_entry(sqlite3_stmt *row, struct arena *arena)
{
    return (struct top_entry){.player = database_keep_text(row, 0, arena),
                              .moves = sqlite3_column_int64(row, 1),
                              .total_ms = sqlite3_column_int64(row, 2),
                              .result = database_keep_text(row, 3, arena),
                              .you = sqlite3_column_int(row, 4),
                              .name = database_keep_text(row, 5, arena)};
}

static int compare_entries(const struct top_entry *one, const struct top_entry *other,
                           enum measure by)
{
    int64_t lead = by == MEASURE_TIME ? one->total_ms - other->total_ms : one->moves - other->moves;
    return lead ? (lead > 0) - (lead < 0) : strcmp(one->result, other->result);
}

// Keeps the entries sorted, each once, and no more than the limit. They have one spare slot.
static void insert(struct top_task *top, struct top_entry *entries, struct top_entry entry)
{
    size_t count = top->entries.count;
    size_t at = 0;
    while (at < count && compare_entries(&entries[at], &entry, top->by) < 0)
        at++;
    if (at < count && compare_entries(&entries[at], &entry, top->by) == 0)
        return;
    memmove(&entries[at + 1], &entries[at], (count - at) * sizeof entry);
    entries[at] = entry;
    top->entries.count += count < (size_t)top->limit;
}

void leaderboards_read(struct database *database, struct store_task *task)
{
    struct top_task *top = &task->as.top;
    struct top_entry *entries =
        arena_take(&task->arena, (size_t)(top->limit + 1) * sizeof *entries);
    top->entries.items = entries;
    int64_t asker = players_number(database, &task->asker);
    if (!top->players) {
        for (sqlite3_stmt *rows = query_everyone(database, top, asker);
             database_next(database, rows);)
            entries[top->entries.count++] = read_entry(rows, &task->arena);
        return;
    }
    for (size_t i = 0; i < top->player_count; i++) {
        sqlite3_stmt *row =
            query_one(database, top, asker, players_number(database, &top->players[i]));
        if (database_next(database, row))
            insert(top, entries, read_entry(row, &task->arena));
    }
}
