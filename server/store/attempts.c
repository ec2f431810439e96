#include "server/store/attempts.h"

#define OF_DEAL "player = ?1 AND seed = ?2 AND rows = ?3 AND cols = ?4 AND shuffle = ?5"
// Naming both values of `averaged` lets the index reach `player`.
#define ATTEMPTS OF_DEAL " AND averaged IN (0, 1)"
// Machines hear of attempts in different orders, so all of them take the first by this key.
#define ITS_AGE "(unix_ms, seed_rank = 0, id)"
#define OUR_AGE "(?6, ?7, ?8)"
#define ATTEMPT_TYPES "itdddidt"
#define ATTEMPT_VALUES(player, result) \
    player, (result)->deal.seed, (result)->deal.rows, (result)->deal.cols, (result)->deal.shuffle, \
        (result)->unix_ms, (result)->seed_rank == RANK_NONE, (result)->id.text

// Every save asks this. It avoids IN, for which SQLite makes a table each time.
int64_t attempts_time_after(struct database *database, int64_t player, const struct deal *deal)
{
    return DATABASE_RUN(database,
                        "SELECT unix_ms + 1 FROM results WHERE " OF_DEAL " AND averaged = 0"
                        " UNION ALL SELECT unix_ms + 1 FROM results WHERE " OF_DEAL
                        " AND averaged = 1 LIMIT 1",
                        "itddd", player, deal->seed, deal->rows, deal->cols, deal->shuffle);
}

bool attempts_have_earlier(struct database *database, int64_t player, const struct result *result)
{
    return DATABASE_RUN(
        database, "SELECT 1 FROM results WHERE " ATTEMPTS " AND " ITS_AGE " < " OUR_AGE " LIMIT 1",
        ATTEMPT_TYPES, ATTEMPT_VALUES(player, result));
}

bool attempts_unrank_later(struct database *database, int64_t player, const struct result *result)
{
    DATABASE_RUN(database,
                 "UPDATE results INDEXED BY results_tried"
                 " SET seed_rank = 0, size_rank = 0, reason = 'repeat'"
                 " WHERE " ATTEMPTS " AND seed_rank > 0 AND " ITS_AGE " > " OUR_AGE,
                 ATTEMPT_TYPES, ATTEMPT_VALUES(player, result));
    return database_changed_rows(database) > 0;
}
