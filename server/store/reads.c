#include "server/store/reads.h"

#include <stdio.h>

#include "common/average.h"
#include "protocol/messages/label.h"
#include "server/store/columns.h"

enum {
    RECENT_ATTEMPTS = 100,
    PAGE_MAX_RESULTS = 200,
    PAGE_ENOUGH_MOVES = 50000, // counting each cell of a start board as one
};

#define ENTRY_COLUMNS "SELECT name, moves, total_ms, id, results.player = ?1"
#define ON_SEED \
    ENTRY_COLUMNS " FROM results WHERE seed = ?2 AND daily = ?3 AND rows = ?4 AND cols = " \
                  "?5 AND shuffle = ?6"
// Two indexes serve a seed: one has the many who may have chosen it, and the other has the few to
// whom the server dealt it. The best of each are merged.
#define SEED_TOP(ranks, score) \
    "SELECT * FROM (" ON_SEED " AND " ranks " AND NOT averaged ORDER BY " score ", id LIMIT ?7)" \
    " UNION ALL " ON_SEED " AND " ranks " AND averaged = 1 ORDER BY " score ", id LIMIT ?7"
#define WHOLE_RESULTS \
    "SELECT $columns FROM results JOIN players ON players.number = player WHERE start IS NOT NULL"

int64_t reads_player_number(struct database *database, const struct digest *player)
{
    return DATABASE_RUN(database, "SELECT number FROM players WHERE digest = ?", "t", player->text);
}

static const char *keep_text(struct store_task *task, sqlite3_stmt *row, int column)
{
    const char *text = database_text(row, column);
    char *copy = arena_copy_text(&task->arena, text, strlen(text));
    label_scrub(copy, false);
    return copy;
}

static sqlite3_stmt *query_top(struct database *database, const struct store_task *task)
{
    const struct top_task *top = &task->as.top;
    const struct deal *deal = &top->deal;
    int64_t asker = reads_player_number(database, &task->asker);
    if (!deal->seed[0])
        return database_query(database,
                              ENTRY_COLUMNS " FROM bests JOIN results ON id = result"
                                            " WHERE bests.rows = ?2 AND bests.cols = ?3"
                                            " AND measure = ?4 ORDER BY score, result LIMIT ?5",
                              "iddti", asker, deal->rows, deal->cols, measure_words[top->by],
                              top->limit);
    return database_query(database,
                          top->by == MEASURE_TIME ? SEED_TOP("seed_rank = 2", "total_ms")
                                                  : SEED_TOP("seed_rank > 0", "moves"),
                          "ittdddi", asker, deal->seed, top->daily, deal->rows, deal->cols,
                          deal->shuffle, top->limit);
}

static void read_top(struct database *database, struct store_task *task)
{
    struct top_task *top = &task->as.top;
    struct top_entry *entries = arena_take(&task->arena, (size_t)top->limit * sizeof *entries);
    top->entries.items = entries;
    for (sqlite3_stmt *rows = query_top(database, task); database_next(database, rows);)
        entries[top->entries.count++] = (struct top_entry){
            .player = keep_text(task, rows, 0),
            .moves = sqlite3_column_int64(rows, 1),
            .total_ms = sqlite3_column_int64(rows, 2),
            .result = keep_text(task, rows, 3),
            .you = sqlite3_column_int(rows, 4),
        };
}

static struct maybe_int read_best(struct database *database, struct store_task *task,
                                  int64_t player, enum measure measure, const char **id)
{
    struct shape size = task->as.stats.size;
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT score, id FROM bests JOIN results ON id = result WHERE"
                       " bests.rows = ? AND bests.cols = ? AND measure = ? AND bests.player = ?",
                       "ddti", size.rows, size.cols, measure_words[measure], player);
    if (!database_next(database, row))
        return (struct maybe_int){0};
    *id = keep_text(task, row, 1);
    return (struct maybe_int){true, sqlite3_column_int64(row, 0)};
}

static void read_recent(struct database *database, struct store_task *task, int64_t player)
{
    struct recent_attempt *end = arena_take(&task->arena, RECENT_ATTEMPTS * sizeof *end);
    end += RECENT_ATTEMPTS;
    struct recent_attempt *oldest = end;
    int64_t moves = 0;
    int64_t elapsed_ms = 0;

    sqlite3_stmt *rows = database_query(
        database,
        "SELECT size_rank, total_ms, moves, elapsed_ms, start IS NOT NULL, id FROM results"
        " WHERE averaged AND player = ? AND rows = ? AND cols = ? ORDER BY number DESC LIMIT ?",
        "iddd", player, task->as.stats.size.rows, task->as.stats.size.cols, RECENT_ATTEMPTS);
    while (database_next(database, rows)) {
        bool is_timed = sqlite3_column_int(rows, 0) == RANK_BY_BOTH;
        *--oldest = (struct recent_attempt){
            .total_ms = {is_timed, sqlite3_column_int64(rows, 1)},
            .moves = sqlite3_column_int64(rows, 2),
            .result = sqlite3_column_int(rows, 4) ? keep_text(task, rows, 5) : NULL,
        };
        moves += is_timed ? oldest->moves : 0;
        elapsed_ms += is_timed ? sqlite3_column_int64(rows, 3) : 0;
    }
    task->as.stats.stats.recent = (struct list){oldest, (size_t)(end - oldest)};
    task->as.stats.stats.tps = elapsed_ms > 0 ? 1000.0 * (double)moves / (double)elapsed_ms : 0;
}

static struct maybe_int average_of_last(struct list recent, size_t count)
{
    if (recent.count < count)
        return (struct maybe_int){0};
    const struct recent_attempt *attempts = recent.items;
    int64_t times[RECENT_ATTEMPTS];
    for (size_t i = 0; i < count; i++) {
        struct maybe_int time = attempts[recent.count - count + i].total_ms;
        times[i] = time.given ? time.value : TIME_DNF;
    }
    int64_t average = average_of(times, count);
    return (struct maybe_int){average != TIME_DNF, average};
}

static void read_stats(struct database *database, struct store_task *task)
{
    struct stats_response *stats = &task->as.stats.stats;
    struct shape size = task->as.stats.size;
    int64_t player = reads_player_number(database, &task->asker);
    stats->rows = size.rows;
    stats->cols = size.cols;
    stats->solves = DATABASE_RUN(
        database, "SELECT solves FROM tallies WHERE player = ? AND rows = ? AND cols = ?", "idd",
        player, size.rows, size.cols);
    stats->best_ms = read_best(database, task, player, MEASURE_TIME, &stats->best_result);
    stats->fewest_moves =
        read_best(database, task, player, MEASURE_MOVES, &stats->fewest_result).value;

    read_recent(database, task, player);
    stats->ao5_ms = average_of_last(stats->recent, 5);
    stats->ao12_ms = average_of_last(stats->recent, 12);
    stats->ao100_ms = average_of_last(stats->recent, 100);
}

static void read_page(struct database *database, struct store_task *task)
{
    struct export_task *page = &task->as.export;
    int64_t after =
        DATABASE_RUN(database, "SELECT number FROM results WHERE id = ?", "t", page->after.text);
    page->is_after_unknown = page->after.text[0] && !after;
    int64_t player = reads_player_number(database, &task->asker);
    const char *sql =
        columns_sql(database, COLUMNS_TO_LOAD,
                    WHOLE_RESULTS " AND player = ? AND results.number > ? ORDER BY results.number");
    sqlite3_stmt *rows = database_query(database, sql, "ii", player, after);

    page->results = arena_take(&task->arena, PAGE_MAX_RESULTS * sizeof *page->results);
    int64_t bulk = 0;
    while (!page->has_more && database_next(database, rows)) {
        page->has_more = page->count == PAGE_MAX_RESULTS || bulk >= PAGE_ENOUGH_MOVES;
        struct result result = columns_read(rows, COLUMNS_TO_LOAD);
        if (page->has_more || !result.start) {
            result_free(&result);
        } else {
            bulk += board_cells(result.start) + (result.history ? result.moves : 0);
            page->results[page->count++] = result;
        }
    }
}

static void read_one(struct database *database, struct find_task *find)
{
    const char *sql = columns_sql(database, COLUMNS_TO_LOAD, WHOLE_RESULTS " AND id = ?");
    sqlite3_stmt *row = database_query(database, sql, "t", find->id.text);
    if (database_next(database, row))
        find->found = columns_read(row, COLUMNS_TO_LOAD);
}

static void read_name(struct database *database, struct store_task *task)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT name FROM results WHERE start IS NOT NULL AND "
                                       "player = ? ORDER BY number DESC LIMIT 1",
                                       "i", reads_player_number(database, &task->asker));
    if (database_next(database, row))
        snprintf(task->as.last_name.name, sizeof task->as.last_name.name, "%s",
                 keep_text(task, row, 0));
}

void reads_answer(struct database *database, struct store_task *task)
{
    DATABASE_RUN(database, "BEGIN", "");
    switch (task->kind) {
    case STORE_TOP:
        read_top(database, task);
        break;
    case STORE_STATS:
        read_stats(database, task);
        break;
    case STORE_LAST_NAME:
        read_name(database, task);
        break;
    case STORE_FIND:
        read_one(database, &task->as.find);
        break;
    case STORE_EXPORT:
        read_page(database, task);
        break;
    case STORE_SAVE: // A save is not a query.
        break;
    }
    task->has_failed = !database_end(database);
}
