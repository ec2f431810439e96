#include "server/store/prune.h"

enum {
    ROWS_A_STEP = 16,
    // An easy board that took more moves than both of these allow was padded on purpose.
    PADDED_MOVES = 10000,
    PADDED_MOVES_A_SHUFFLE = 10,
};

#define IN_STEP "number > ?1 AND number <= ?2 AND unix_ms < ?3"
#define UNRANKED "seed_rank = 0 AND size_rank = 0"
// The order of attempts is the one in attempts.c.
#define HAS_EARLIER_ATTEMPT \
    "EXISTS (SELECT 1 FROM results AS other INDEXED BY results_tried" \
    " WHERE (other.seed, other.rows, other.cols, other.shuffle, other.player) =" \
    " (results.seed, results.rows, results.cols, results.shuffle, results.player)" \
    " AND other.averaged IN (0, 1) AND (other.unix_ms, other.seed_rank = 0, other.id) <" \
    " (results.unix_ms, results.seed_rank = 0, results.id))"

// A first try keeps its row, without its moves, or the next try at that seed would rank. So does a
// try that counts as a DNF in the averages.
bool prune_step(struct database *database, struct prune *prune)
{
    int64_t first = prune->last_row;
    int64_t last = DATABASE_RUN(database,
                                "SELECT max(number) FROM (SELECT number FROM results"
                                " WHERE number > ? ORDER BY number LIMIT ?)",
                                "id", first, ROWS_A_STEP);
    if (!last)
        return false;
    DATABASE_RUN(database,
                 "DELETE FROM results WHERE " IN_STEP " AND " UNRANKED " AND NOT averaged"
                 " AND (seed = '' OR " HAS_EARLIER_ATTEMPT ")",
                 "iii", first, last, prune->before_unix_ms);
    prune->deleted += database_changed_rows(database);
    DATABASE_RUN(database,
                 "UPDATE results SET name = '', start = NULL, record = NULL, reason = 'pruned'"
                 " WHERE " IN_STEP " AND " UNRANKED " AND start IS NOT NULL",
                 "iii", first, last, prune->before_unix_ms);
    prune->emptied += database_changed_rows(database);
    DATABASE_RUN(database,
                 "UPDATE results SET record = NULL WHERE " IN_STEP " AND size_rank = 0"
                 " AND shuffle > 0 AND record IS NOT NULL AND moves > max(?4, ?5 * shuffle)",
                 "iiidd", first, last, prune->before_unix_ms, PADDED_MOVES, PADDED_MOVES_A_SHUFFLE);
    prune->emptied += database_changed_rows(database);
    prune->last_row = last;
    return !database->has_failed;
}
