#include "server/store/leaderboards.h"

#include <stdlib.h>

#include "server/store/bests.h"
#include "server/store/players.h"

enum {
    QUICK_MAX_PLACE = 500,
    MAX_PLACE = 100000,
};

#define ENTRY_COLUMNS \
    "SELECT name, moves, total_ms, id, player, ifnull(nullif(" \
    "(SELECT player_name FROM players WHERE players.number = player), ''), name), elapsed_ms"
#define OF_SIZE " FROM bests WHERE rows = ?1 AND cols = ?2 AND measure = ?3"
#define COUNT_AHEAD(rows) "SELECT count(*) FROM (SELECT 1" rows " LIMIT ?9)"

#define ON_SEED(index) \
    " FROM results INDEXED BY " index \
    " WHERE seed = ?1 AND daily = ?2 AND rows = ?3 AND cols = ?4 AND shuffle = ?5"
#define SEED_TYPES "ttddd"
#define SEED_VALUES(top) \
    (top)->deal.seed, (top)->daily, (top)->deal.rows, (top)->deal.cols, (top)->deal.shuffle
// Two indexes serve a seed. One has the few to whom the server dealt it. The other has the many who
// may have chosen it, with people apart from programs. In all of these, ?6 admits programs.
#define DEALT(ranks) ON_SEED("results_tried") " AND averaged = 1 AND program <= ?6 AND " ranks
#define CHOSEN(index, ranks, program) ON_SEED(index) " AND NOT averaged AND " ranks " AND " program
#define BEST_OF(rows, score) \
    "SELECT * FROM (" ENTRY_COLUMNS rows " ORDER BY " score ", id LIMIT ?7)"
#define AHEAD(score) " AND (" score ", id) < (?7, ?8)"

// clang-format off
#define SEED_QUERIES(index, ranks, score) { \
    BEST_OF(DEALT(ranks), score) \
    " UNION ALL " BEST_OF(CHOSEN(index, ranks, "program = 0"), score) \
    " UNION ALL " BEST_OF(CHOSEN(index, ranks, "program = 1 AND ?6"), score), \
    ENTRY_COLUMNS ON_SEED("results_tried") \
    " AND averaged IN (0, 1) AND program <= ?6 AND player = ?7 AND " ranks, \
    "SELECT (" COUNT_AHEAD(DEALT(ranks) AHEAD(score)) ")" \
    " + (" COUNT_AHEAD(CHOSEN(index, ranks, "program IN (0, ?6)") AHEAD(score)) ")"}
// clang-format on

static const struct {
    const char *best; // These come in no order, and may be more than the limit.
    const char *of_player;
    const char *count_ahead;
} seed_queries[SCORE_COUNT] = {
    [SCORE_TOTAL_MS] = SEED_QUERIES("results_seed_time", "seed_rank = 2", "total_ms"),
    [SCORE_ELAPSED_MS] = SEED_QUERIES("results_seed_elapsed", "seed_rank = 2", "elapsed_ms"),
    [SCORE_MOVES] = SEED_QUERIES("results_seed_moves", "seed_rank > 0", "moves"),
};

// One leaderboard, while it is being read.
struct reading {
    struct database *database;
    const struct top_task *top;
    struct arena *arena;
    enum score score;
    const char *measure; // This names a size's leaderboard, and is NULL for a seed's.
    int64_t asker;
    struct top_entry *entries; // They are in order, and have one spare slot.
    size_t count;
    size_t most;
};

static int64_t score_of(const struct reading *reading, const struct top_entry *entry)
{
    if (reading->score == SCORE_MOVES)
        return entry->moves;
    return reading->score == SCORE_ELAPSED_MS ? entry->elapsed_ms.value : entry->total_ms;
}

static sqlite3_stmt *query_best(const struct reading *reading)
{
    const struct top_task *top = reading->top;
    if (reading->measure)
        return database_query(reading->database,
                              ENTRY_COLUMNS " FROM results WHERE id IN (SELECT result" OF_SIZE
                                            " ORDER BY score, result LIMIT ?4)",
                              "ddti", top->deal.rows, top->deal.cols, reading->measure, top->limit);
    return database_query(reading->database, seed_queries[reading->score].best, SEED_TYPES "di",
                          SEED_VALUES(top), !top->has_only_people, top->limit);
}

static sqlite3_stmt *query_player(const struct reading *reading, int64_t player)
{
    const struct top_task *top = reading->top;
    if (reading->measure)
        return database_query(reading->database,
                              ENTRY_COLUMNS " FROM results WHERE id = (SELECT result" OF_SIZE
                                            " AND player = ?4)",
                              "ddti", top->deal.rows, top->deal.cols, reading->measure, player);
    return database_query(reading->database, seed_queries[reading->score].of_player,
                          SEED_TYPES "di", SEED_VALUES(top), !top->has_only_people, player);
}

// Returns 0 for a place past `most`.
static int64_t count_place(const struct reading *reading, const struct top_entry *entry, int most)
{
    const struct top_task *top = reading->top;
    int64_t score = score_of(reading, entry);
    int64_t ahead = reading->measure
                        ? DATABASE_RUN(reading->database,
                                       "SELECT count(*) FROM (SELECT 1" OF_SIZE
                                       " AND (score, result) < (?4, ?5) LIMIT ?6)",
                                       "ddtitd", top->deal.rows, top->deal.cols, reading->measure,
                                       score, entry->result, most)
                        : DATABASE_RUN(reading->database, seed_queries[reading->score].count_ahead,
                                       SEED_TYPES "ditd", SEED_VALUES(top), !top->has_only_people,
                                       score, entry->result, most);
    return ahead < most ? ahead + 1 : 0;
}

static struct top_entry read_entry(const struct reading *reading, sqlite3_stmt *row)
{
    return (struct top_entry){.player = database_keep_text(row, 0, reading->arena),
                              .moves = sqlite3_column_int64(row, 1),
                              .total_ms = sqlite3_column_int64(row, 2),
                              .result = database_keep_text(row, 3, reading->arena),
                              .you = sqlite3_column_int64(row, 4) == reading->asker,
                              .name = database_keep_text(row, 5, reading->arena),
                              .elapsed_ms = {true, sqlite3_column_int64(row, 6)}};
}

static int compare_entries(const struct reading *reading, const struct top_entry *one,
                           const struct top_entry *other)
{
    int64_t lead = score_of(reading, one) - score_of(reading, other);
    return lead ? (lead > 0) - (lead < 0) : strcmp(one->result, other->result);
}

// Keeps the entries in order, each once, and no more than there is room for.
static void insert(struct reading *reading, struct top_entry entry)
{
    struct top_entry *entries = reading->entries;
    size_t at = reading->count;
    while (at > 0 && compare_entries(reading, &entries[at - 1], &entry) > 0)
        at--;
    if (at > 0 && compare_entries(reading, &entries[at - 1], &entry) == 0)
        return;
    memmove(&entries[at + 1], &entries[at], (reading->count - at) * sizeof entry);
    entries[at] = entry;
    reading->count += reading->count < reading->most;
}

static void insert_all(struct reading *reading, sqlite3_stmt *rows)
{
    while (database_next(reading->database, rows))
        insert(reading, read_entry(reading, rows));
}

// The asker is not among the entries that were read, but may be further down.
static bool read_own(const struct reading *reading, struct store_task *task)
{
    sqlite3_stmt *row = query_player(reading, reading->asker);
    if (!database_next(reading->database, row))
        return true;
    struct top_entry *own = arena_take(reading->arena, sizeof *own);
    *own = read_entry(reading, row);
    own->place = count_place(reading, own, task->is_long ? MAX_PLACE : QUICK_MAX_PLACE);
    if (!own->place && !task->is_long)
        return false;
    task->as.top.own = (struct list){own, 1};
    return true;
}

bool leaderboards_read(struct database *database, struct store_task *task)
{
    struct top_task *top = &task->as.top;
    size_t limit = (size_t)top->limit;
    enum score score = score_for(top->by, top->clock);
    struct reading reading = {
        .database = database,
        .top = top,
        .arena = &task->arena,
        .score = score,
        .measure = top->deal.seed[0] ? NULL : bests_measure(score, top->has_only_people),
        .asker = players_number(database, &task->asker),
        .most = top->players ? top->player_count : limit,
    };
    reading.entries = arena_take(&task->arena, (reading.most + 1) * sizeof *reading.entries);
    if (top->players)
        for (size_t i = 0; i < top->player_count; i++)
            insert_all(&reading,
                       query_player(&reading, players_number(database, &top->players[i])));
    else
        insert_all(&reading, query_best(&reading));

    bool has_asker = false;
    for (size_t i = 0; i < reading.count; i++) {
        struct top_entry *entry = &reading.entries[i];
        entry->place = (int64_t)i + 1;
        has_asker |= entry->you;
        if (entry->you && i >= limit)
            top->own = (struct list){entry, 1};
    }
    top->entries = (struct list){reading.entries, reading.count < limit ? reading.count : limit};
    return has_asker || top->players || reading.count < limit || read_own(&reading, task);
}
