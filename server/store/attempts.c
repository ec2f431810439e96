#include "server/store/attempts.h"

#define OF_PLAYER OF_DEAL " AND player = ?6"
// Naming both values of `averaged` lets the index reach `player`.
#define ATTEMPTS OF_PLAYER " AND averaged IN (0, 1)"
#define OUR_AGE "(?7, ?8, ?9)"
#define LATER_ATTEMPTS ATTEMPTS " AND " AGE_OF("results") " > " OUR_AGE
#define ATTEMPT_TYPES "Diidt"
#define ATTEMPT_VALUES(player, result) \
    &(result)->deal, player, (result)->unix_ms, (result)->seed_rank == RANK_NONE, (result)->id.text

// Every save asks this. It avoids IN, for which SQLite makes a table each time.
int64_t attempts_time_after(struct database *database, int64_t player, const struct deal *deal)
{
    return DATABASE_RUN(database,
                        "SELECT unix_ms + 1 FROM results WHERE " OF_PLAYER " AND averaged = 0"
                        " UNION ALL SELECT unix_ms + 1 FROM results WHERE " OF_PLAYER
                        " AND averaged = 1 LIMIT 1",
                        "Di", deal, player);
}

bool attempts_have_earlier(struct database *database, int64_t player, const struct result *result)
{
    return DATABASE_RUN(database,
                        "SELECT 1 FROM results WHERE " ATTEMPTS
                        " AND " AGE_OF("results") " < " OUR_AGE " LIMIT 1",
                        ATTEMPT_TYPES, ATTEMPT_VALUES(player, result));
}

bool attempts_unrank_later(struct database *database, int64_t player, const struct result *result)
{
    DATABASE_RUN(database,
                 "DELETE FROM entries WHERE NOT is_source AND result IN"
                 " (SELECT id FROM results INDEXED BY results_tried WHERE " LATER_ATTEMPTS ")",
                 ATTEMPT_TYPES, ATTEMPT_VALUES(player, result));
    DATABASE_RUN(database,
                 "UPDATE results INDEXED BY results_tried"
                 " SET seed_rank = 0, size_rank = 0, reason = 'repeat'"
                 " WHERE " LATER_ATTEMPTS " AND seed_rank > 0",
                 ATTEMPT_TYPES, ATTEMPT_VALUES(player, result));
    return database_changed_rows(database) > 0;
}
