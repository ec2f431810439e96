#include "server/store/result_rules.h"

#include <string.h>

#include "protocol/messages/response.h"

// The record is 49 moves a second, but anyone can make a few moves faster than that.
enum {
    HUMAN_MAX_MOVES_A_SECOND = 75,
    JUDGED_MIN_MOVES = 10,
};

bool result_rules_is_inhuman(int64_t moves, int64_t elapsed_ms)
{
    return moves >= JUDGED_MIN_MOVES &&
           1000 * (double)moves > HUMAN_MAX_MOVES_A_SECOND * (double)elapsed_ms;
}

bool result_rules_was_contest(const char *daily, const char *reason)
{
    enum unranked unranked = unranked_from_word(reason);
    return unranked == UNRANKED_CHOSEN_SEED || (*daily && unranked != UNRANKED_REPEAT);
}

static void sql_is_inhuman(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    sqlite3_result_int(context, result_rules_is_inhuman(sqlite3_value_int64(values[0]),
                                                        sqlite3_value_int64(values[1])));
}

static void sql_was_contest(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    const char *daily = (const char *)sqlite3_value_text(values[0]);
    const char *reason = (const char *)sqlite3_value_text(values[1]);
    sqlite3_result_int(context, result_rules_was_contest(daily ? daily : "", reason));
}

void result_rules_add_to_sql(struct database *database)
{
    database_check(database,
                   sqlite3_create_function(database->connection, "is_inhuman", 2, SQLITE_UTF8, NULL,
                                           sql_is_inhuman, NULL, NULL));
    database_check(database,
                   sqlite3_create_function(database->connection, "was_contest", 2, SQLITE_UTF8,
                                           NULL, sql_was_contest, NULL, NULL));
}
