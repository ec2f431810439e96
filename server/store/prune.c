#include "server/store/prune.h"

#include "server/store/attempts.h"
#include "server/store/challenges.h"

enum {
    ROWS_A_STEP = 16,
    // An easy board that took more moves than both of these allow was padded on purpose.
    PADDED_MOVES = 10000,
    PADDED_MOVES_A_SHUFFLE = 10,
};

#define IN_STEP "number > ?1 AND number <= ?2 AND unix_ms < ?3"
#define UNRANKED "seed_rank = 0 AND size_rank = 0"
#define IS_ENTERED "EXISTS (SELECT 1 FROM entries WHERE result = id)"
#define IS_IN_OPEN_CHALLENGE \
    "EXISTS (SELECT 1 FROM entries JOIN challenges ON code = entries.challenge" \
    " WHERE result = id AND closes_ms >= ?3)"

// A first try keeps its row, without its moves, or the next try at that seed would rank. So does a
// try that counts as a DNF in the averages, and an entry in a challenge once that has closed.
bool prune_step(struct database *database, struct prune *prune)
{
    if (!prune->last_row && challenges_prune_some(database, prune->before_unix_ms))
        return !database->has_failed;
    int64_t first = prune->last_row;
    int64_t last = DATABASE_RUN(database,
                                "SELECT max(number) FROM (SELECT number FROM results"
                                " WHERE number > ? ORDER BY number LIMIT ?)",
                                "id", first, ROWS_A_STEP);
    if (!last)
        return false;
    DATABASE_RUN(database,
                 "DELETE FROM results WHERE " IN_STEP " AND " UNRANKED " AND NOT averaged"
                 " AND (seed = '' OR " HAS_EARLIER_ATTEMPT ") AND NOT " IS_ENTERED,
                 "iii", first, last, prune->before_unix_ms);
    prune->deleted += database_changed_rows(database);
    DATABASE_RUN(database,
                 "UPDATE results SET name = '', start = NULL, record = NULL, reason = 'pruned'"
                 " WHERE " IN_STEP " AND " UNRANKED " AND start IS NOT NULL AND NOT " IS_ENTERED,
                 "iii", first, last, prune->before_unix_ms);
    prune->emptied += database_changed_rows(database);
    DATABASE_RUN(database,
                 "UPDATE results SET record = NULL WHERE " IN_STEP " AND size_rank = 0"
                 " AND (seed_rank = 0 OR shuffle > 0 AND moves > max(?4, ?5 * shuffle))"
                 " AND record IS NOT NULL AND NOT " IS_IN_OPEN_CHALLENGE,
                 "iiidd", first, last, prune->before_unix_ms, PADDED_MOVES, PADDED_MOVES_A_SHUFFLE);
    prune->emptied += database_changed_rows(database);
    prune->last_row = last;
    return !database->has_failed;
}
