#include "server/store/bests.h"

#include "server/store/averages.h"
#include "server/store/deals.h"

// These names are stored.
static const char *const measures[SCORE_COUNT][2] = {
    [SCORE_TOTAL_MS] = {"time", "people_time"},
    [SCORE_ELAPSED_MS] = {"elapsed", "people_elapsed"},
    [SCORE_MOVES] = {"moves", "people_moves"},
};

struct best {
    int64_t value;
    struct result_id result; // It is empty while there is none.
};

enum score score_for(enum measure by, enum clock_start clock)
{
    if (by == MEASURE_MOVES)
        return SCORE_MOVES;
    return clock == CLOCK_FIRST_MOVE ? SCORE_ELAPSED_MS : SCORE_TOTAL_MS;
}

bool score_admits(enum score score, enum rank rank)
{
    return rank >= (score == SCORE_MOVES ? RANK_BY_MOVES : RANK_BY_BOTH);
}

const char *bests_measure(enum score score, bool has_only_people)
{
    return measures[score][has_only_people];
}

static bool keep_if_better(struct database *database, int64_t player, const struct deal *size,
                           const char *measure, const struct best *best)
{
    DATABASE_RUN(database,
                 "INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
                 " SET score = excluded.score, result = excluded.result"
                 " WHERE (excluded.score, excluded.result) < (score, result)",
                 "Stiit", size, measure, player, best->value, best->result.text);
    return database_changed_rows(database) > 0;
}

bool bests_offer(struct database *database, int64_t player, const struct result *result,
                 enum score score)
{
    if (!score_admits(score, result->size_rank))
        return false;
    const int64_t values[SCORE_COUNT] = {result->total_ms, result->elapsed_ms, result->moves};
    struct best best = {values[score], result->id};
    // A solve that does not beat a player's best as a person cannot beat their best of all.
    if (!result->is_by_program &&
        !keep_if_better(database, player, &result->deal, bests_measure(score, true), &best))
        return false;
    return keep_if_better(database, player, &result->deal, bests_measure(score, false), &best);
}

static void choose_better(struct best *best, const struct best *other)
{
    if (!best->result.text[0] || other->value < best->value ||
        (other->value == best->value && strcmp(other->result.text, best->result.text) < 0))
        *best = *other;
}

void bests_find_again(struct database *database, int64_t player, const struct deal *size)
{
    struct best bests[SCORE_COUNT][2] = {0};
    // The first columns are in the order of enum score.
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT total_ms, elapsed_ms, moves, id, size_rank, program FROM results WHERE averaged"
        " AND " OF_SIZE " AND player = ? AND size_rank > 0",
        "Si", size, player);
    while (database_next(database, rows)) {
        struct best other = {0};
        database_copy_text(rows, 3, other.result.text, sizeof other.result.text);
        for (enum score score = 0; score < SCORE_COUNT; score++) {
            if (!score_admits(score, (enum rank)sqlite3_column_int(rows, 4)))
                continue;
            other.value = sqlite3_column_int64(rows, (int)score);
            choose_better(&bests[score][false], &other);
            if (!sqlite3_column_int(rows, 5))
                choose_better(&bests[score][true], &other);
        }
    }

    bests_delete(database, player, size);
    for (enum score score = 0; score < SCORE_COUNT; score++)
        for (int people = 0; people < 2; people++)
            if (bests[score][people].result.text[0])
                keep_if_better(database, player, size, measures[score][people],
                               &bests[score][people]);
    averages_find_again(database, player, size);
}

void bests_delete(struct database *database, int64_t player, const struct deal *size)
{
    for (enum score score = 0; score < SCORE_COUNT; score++)
        DATABASE_RUN(database,
                     "DELETE FROM bests WHERE " OF_SIZE " AND measure IN (?, ?)"
                     " AND player = ?",
                     "Stti", size, bests_measure(score, false), bests_measure(score, true), player);
}
