#include "server/store/leaderboards.h"

#include <stdlib.h>

#include "server/store/bests.h"
#include "server/store/deals.h"
#include "server/store/players.h"

enum {
    QUICK_MAX_PLACE = 500,
    MAX_PLACE = 100000,
};

// Only a challenge's table can have a result with no rank, or place by a time that nobody checked.
#define ENTRY_COLUMNS \
    "SELECT name, moves, total_ms, id, player, " NAME_NOW ", elapsed_ms," \
    " iif(seed_rank = 0 OR reason = 'late', reason, NULL)"

// Every query here has the same parameters, and uses those that it needs. After the deal, they are
// these.
#define NAME "?6" // This is a size's measure, a seed's date or a challenge's code.
#define ADMITS_PROGRAMS "?7"
#define PLAYER "?8"
#define SCORE_AND_RESULT "(?9, ?10)"
#define LIMIT " LIMIT ?11"

struct queries {
    const char *best; // These come in no order, and may be more than the limit.
    const char *of_player;
    const char *count_ahead;
};

// clang-format off
#define COUNT(rows) "SELECT count(*) FROM (SELECT 1" rows LIMIT ")"

// These are for a table that has one row for each player, with the id of their result.
#define TABLE_QUERIES(rows, score) { \
    ENTRY_COLUMNS " FROM results WHERE id IN (SELECT result" rows \
    " ORDER BY " score ", result" LIMIT ")", \
    ENTRY_COLUMNS " FROM results WHERE id = (SELECT result" rows \
    " AND player = " PLAYER LIMIT ")", \
    COUNT(rows " AND (" score ", result) < " SCORE_AND_RESULT)}
#define BESTS " FROM bests WHERE " OF_SIZE " AND measure = " NAME
#define PLACED " FROM entries WHERE challenge = " NAME " AND is_placed"

#define ON_SEED(index) " FROM results INDEXED BY " index " WHERE " OF_DEAL " AND daily = " NAME
// Two indexes serve a seed. One has the few to whom the server dealt it. The other has the many who
// may have chosen it, with people apart from programs.
#define TRIED(averaged, ranks) \
    ON_SEED("results_tried") " AND " averaged " AND program <= " ADMITS_PROGRAMS " AND " ranks
#define DEALT(ranks) TRIED("averaged = 1", ranks)
#define CHOSEN(index, ranks, program) ON_SEED(index) " AND NOT averaged AND " ranks " AND " program
#define BEST_OF(rows, score) \
    "SELECT * FROM (" ENTRY_COLUMNS rows " ORDER BY " score ", id" LIMIT ")"
#define AHEAD(score) " AND (" score ", id) < " SCORE_AND_RESULT
#define SEED_QUERIES(index, ranks, score) { \
    BEST_OF(DEALT(ranks), score) \
    " UNION ALL " BEST_OF(CHOSEN(index, ranks, "program = 0"), score) \
    " UNION ALL " BEST_OF(CHOSEN(index, ranks, "program = 1 AND " ADMITS_PROGRAMS), score), \
    ENTRY_COLUMNS TRIED("averaged IN (0, 1)", ranks) " AND player = " PLAYER LIMIT, \
    "SELECT (" COUNT(DEALT(ranks) AHEAD(score)) ")" \
    " + (" COUNT(CHOSEN(index, ranks, "program IN (0, " ADMITS_PROGRAMS ")") AHEAD(score)) ")"}
// clang-format on

static const struct queries size_queries = TABLE_QUERIES(BESTS, "score");
static const struct queries seed_queries[SCORE_COUNT] = {
    [SCORE_TOTAL_MS] = SEED_QUERIES("results_seed_time", "seed_rank = 2", "total_ms"),
    [SCORE_ELAPSED_MS] = SEED_QUERIES("results_seed_elapsed", "seed_rank = 2", "elapsed_ms"),
    [SCORE_MOVES] = SEED_QUERIES("results_seed_moves", "seed_rank > 0", "moves"),
};
static const struct queries challenge_queries[SCORE_COUNT] = {
    [SCORE_TOTAL_MS] = TABLE_QUERIES(PLACED, "total_ms"),
    [SCORE_MOVES] = TABLE_QUERIES(PLACED, "moves"),
};

// One leaderboard, while it is being read.
struct reading {
    struct database *database;
    const struct top_task *top;
    struct arena *arena;
    enum score score;
    const struct queries *queries;
    const char *name;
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

// `entry` is the one to count up to, or NULL.
static sqlite3_stmt *query(const struct reading *reading, const char *sql, int64_t player,
                           const struct top_entry *entry, int64_t limit)
{
    return database_query(reading->database, sql, "Dtdiiti", &reading->top->deal, reading->name,
                          !reading->top->has_only_people, player,
                          entry ? score_of(reading, entry) : 0, entry ? entry->result : "", limit);
}

static sqlite3_stmt *query_best(const struct reading *reading)
{
    return query(reading, reading->queries->best, 0, NULL, reading->top->limit);
}

static sqlite3_stmt *query_player(const struct reading *reading, int64_t player)
{
    return query(reading, reading->queries->of_player, player, NULL, 1);
}

// Returns 0 for a place past `most`.
static int64_t count_place(const struct reading *reading, const struct top_entry *entry, int most)
{
    int64_t ahead = database_value(reading->database,
                                   query(reading, reading->queries->count_ahead, 0, entry, most));
    return ahead < most ? ahead + 1 : 0;
}

static struct top_entry read_entry(const struct reading *reading, sqlite3_stmt *row)
{
    return (struct top_entry){
        .player = database_keep_text(row, 0, reading->arena),
        .moves = sqlite3_column_int64(row, 1),
        .total_ms = sqlite3_column_int64(row, 2),
        .result = database_keep_text(row, 3, reading->arena),
        .you = sqlite3_column_int64(row, 4) == reading->asker,
        .name = database_keep_text(row, 5, reading->arena),
        .elapsed_ms = {true, sqlite3_column_int64(row, 6)},
        .reason = *database_text(row, 7) ? database_keep_text(row, 7, reading->arena) : NULL};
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

static void choose_leaderboard(struct reading *reading)
{
    const struct top_task *top = reading->top;
    reading->score = score_for(top->by, top->code.text[0] ? CLOCK_DEAL : top->clock);
    if (top->code.text[0]) {
        reading->queries = &challenge_queries[reading->score];
        reading->name = top->found.challenge.code.text;
    } else if (top->deal.seed[0]) {
        reading->queries = &seed_queries[reading->score];
        reading->name = top->daily;
    } else {
        reading->queries = &size_queries;
        reading->name = bests_measure(reading->score, top->has_only_people);
    }
}

bool leaderboards_read(struct database *database, struct store_task *task)
{
    struct top_task *top = &task->as.top;
    size_t limit = (size_t)top->limit;
    struct reading reading = {
        .database = database,
        .top = top,
        .arena = &task->arena,
        .asker = players_number(database, &task->asker),
        .most = top->players ? top->player_count : limit,
    };
    choose_leaderboard(&reading);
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
