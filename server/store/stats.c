#include "server/store/stats.h"

#include "common/average.h"
#include "server/store/averages.h"
#include "server/store/bests.h"
#include "server/store/deals.h"
#include "server/store/players.h"

enum {
    RECENT_ATTEMPTS = 100,
    // Every single size fits in the list. It is the longest marathons that may not.
    MAX_SIZES = BOARD_MAX_SIDE * BOARD_MAX_SIDE,
};

static struct deal size_of(const struct stats_task *task)
{
    return (struct deal){task->size.rows, task->size.cols, .series = task->series};
}

static struct maybe_int read_best(struct database *database, struct store_task *task,
                                  int64_t player, enum score score, const char **id)
{
    struct deal size = size_of(&task->as.stats);
    sqlite3_stmt *row = database_query(database,
                                       "SELECT score, result FROM bests WHERE " OF_SIZE
                                       " AND measure = ? AND player = ?"
                                       " AND EXISTS (SELECT 1 FROM results WHERE id = result)",
                                       "Sti", &size, bests_measure(score, false), player);
    if (!database_next(database, row))
        return (struct maybe_int){0};
    *id = database_keep_text(row, 1, &task->arena);
    return (struct maybe_int){true, sqlite3_column_int64(row, 0)};
}

static void read_recent(struct database *database, struct store_task *task, int64_t player)
{
    struct recent_attempt *end = arena_take(&task->arena, RECENT_ATTEMPTS * sizeof *end);
    end += RECENT_ATTEMPTS;
    struct recent_attempt *oldest = end;
    int64_t moves = 0;
    int64_t elapsed_ms = 0;

    struct deal size = size_of(&task->as.stats);
    sqlite3_stmt *rows =
        database_query(database,
                       "SELECT size_rank, total_ms, moves, elapsed_ms, start IS NOT NULL, id"
                       " FROM " AVERAGED_ATTEMPTS " " LATEST_FIRST " LIMIT ?",
                       "Sid", &size, player, RECENT_ATTEMPTS);
    while (database_next(database, rows)) {
        bool is_timed = sqlite3_column_int(rows, 0) == RANK_BY_BOTH;
        *--oldest = (struct recent_attempt){
            .total_ms = {is_timed, sqlite3_column_int64(rows, 1)},
            .moves = sqlite3_column_int64(rows, 2),
            .elapsed_ms = {is_timed, sqlite3_column_int64(rows, 3)},
            .result =
                sqlite3_column_int(rows, 4) ? database_keep_text(rows, 5, &task->arena) : NULL,
        };
        moves += is_timed ? oldest->moves : 0;
        elapsed_ms += is_timed ? oldest->elapsed_ms.value : 0;
    }
    task->as.stats.stats.recent = (struct list){oldest, (size_t)(end - oldest)};
    task->as.stats.stats.tps = elapsed_ms > 0 ? 1000.0 * (double)moves / (double)elapsed_ms : 0;
}

static struct maybe_int average_of_last(const struct stats_task *task, size_t count)
{
    struct list recent = task->stats.recent;
    if (recent.count < count)
        return (struct maybe_int){0};
    const struct recent_attempt *attempts = recent.items;
    int64_t times[RECENT_ATTEMPTS];
    for (size_t i = 0; i < count; i++) {
        const struct recent_attempt *attempt = &attempts[recent.count - count + i];
        struct maybe_int time =
            task->clock == CLOCK_FIRST_MOVE ? attempt->elapsed_ms : attempt->total_ms;
        times[i] = time.given ? time.value : TIME_DNF;
    }
    int64_t average = average_of(times, count);
    return (struct maybe_int){average != TIME_DNF, average};
}

static struct list read_sizes(struct database *database, int64_t player, struct arena *arena)
{
    size_t most = (size_t)DATABASE_RUN(
        database, "SELECT count(*) FROM (SELECT 1 FROM tallies WHERE player = ? LIMIT ?)", "id",
        player, MAX_SIZES);
    struct played_size *sizes = arena_take(arena, most * sizeof *sizes);
    sqlite3_stmt *rows =
        database_query(database,
                       "SELECT * FROM (SELECT rows, cols, solves, series FROM tallies"
                       " WHERE player = ? AND solves > 0 ORDER BY series LIMIT ?)"
                       " ORDER BY rows * cols, rows, series",
                       "id", player, MAX_SIZES);
    size_t count = 0;
    while (count < most && database_next(database, rows))
        sizes[count++] = (struct played_size){
            sqlite3_column_int64(rows, 0), sqlite3_column_int64(rows, 1),
            sqlite3_column_int64(rows, 2), series_fields_of(sqlite3_column_int(rows, 3))};
    return (struct list){sizes, count};
}

void stats_read(struct database *database, struct store_task *task)
{
    struct stats_response *stats = &task->as.stats.stats;
    struct deal size = size_of(&task->as.stats);
    int64_t player = players_number(database, &task->asker);
    enum clock_start clock = task->as.stats.clock;
    stats->clock = clock_words[clock];
    stats->sizes = read_sizes(database, player, &task->arena);
    stats->rows = size.rows;
    stats->cols = size.cols;
    stats->series = series_fields_of(size.series);
    stats->solves =
        DATABASE_RUN(database, "SELECT solves FROM tallies WHERE " OF_SIZE " AND player = ?", "Si",
                     &size, player);
    stats->best_ms =
        read_best(database, task, player, score_for(MEASURE_TIME, clock), &stats->best_result);
    stats->fewest_moves =
        read_best(database, task, player, SCORE_MOVES, &stats->fewest_result).value;

    read_recent(database, task, player);
    stats->ao5_ms = average_of_last(&task->as.stats, 5);
    stats->ao12_ms = average_of_last(&task->as.stats, 12);
    stats->ao50_ms = average_of_last(&task->as.stats, 50);
    stats->ao100_ms = average_of_last(&task->as.stats, 100);

    struct averages best = averages_read_best(database, player, &size, clock);
    stats->best_ao5_ms = best.ms[0];
    stats->best_ao12_ms = best.ms[1];
    stats->best_ao50_ms = best.ms[2];
    stats->best_ao100_ms = best.ms[3];
}
