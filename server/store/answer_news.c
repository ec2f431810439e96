#include "server/store/answer_news.h"

#include "server/store/challenges.h"
#include "server/store/change_list.h"
#include "server/store/players.h"
#include "server/store/wire.h"

enum {
    MAX_COUNTED = 10000
};

#define UNTOLD \
    " FROM players CROSS JOIN entries ON challenger = players.number AND entries.number > told" \
    " WHERE digest = ?1"

static struct maybe_int read_time(sqlite3_stmt *row, int column)
{
    return (struct maybe_int){sqlite3_column_type(row, column) != SQLITE_NULL,
                              sqlite3_column_int64(row, column)};
}

void answer_news_read(struct database *database, struct store_task *task)
{
    struct answers_task *answers = &task->as.answers;
    int64_t untold = DATABASE_RUN(database, "SELECT count(*) FROM (SELECT 1" UNTOLD " LIMIT ?2)",
                                  "td", task->asker.text, MAX_COUNTED);
    if (!untold)
        return;
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT entries.number, challenge, (SELECT " NAME_NOW " FROM results WHERE id = result),"
        " iif(is_placed, total_ms, NULL), (SELECT total_ms FROM entries AS own"
        "  WHERE own.challenge = entries.challenge AND own.player = entries.challenger"
        "  AND own.is_placed)" UNTOLD " ORDER BY entries.number DESC LIMIT ?2",
        "td", task->asker.text, ANSWERS_TOLD);
    struct answer_news *news = arena_take(&task->arena, ANSWERS_TOLD * sizeof *news);
    size_t count = 0;
    for (; database_next(database, rows); count++) {
        if (count == 0)
            answers->last_number = sqlite3_column_int64(rows, 0);
        struct found_challenge found;
        challenges_look_up(database, task, database_text(rows, 1), &found);
        struct maybe_int time = read_time(rows, 3);
        news[count] =
            (struct answer_news){.challenge = database_keep_text(rows, 1, &task->arena),
                                 .name = database_keep_text(rows, 2, &task->arena),
                                 .finished = time.given,
                                 .total_ms = found.is_tried ? time : (struct maybe_int){0},
                                 .own_ms = read_time(rows, 4)};
    }
    answers->news = (struct answered_response){{news, count}, untold - (int64_t)count};
}

void answer_news_mark_told(struct database *database, const struct store_task *task)
{
    DATABASE_RUN(database, "UPDATE players SET told = ?2 WHERE digest = ?1 AND told < ?2", "ti",
                 task->asker.text, task->as.answers.last_number);
    if (!database_changed_rows(database))
        return;
    // A mark has no time of its own, so it takes the latest that is known to have passed.
    int64_t unix_ms = DATABASE_RUN(
        database,
        "SELECT max(unix_ms) FROM (SELECT unix_ms FROM entries JOIN results ON id = result"
        " WHERE entries.number = ? UNION ALL"
        " SELECT unix_ms FROM changes WHERE number = (SELECT max(number) FROM changes))",
        "i", task->as.answers.last_number);
    change_list_add(database, CHANGE_TOLD, task->asker.text, unix_ms);
}

void answer_news_add_mark(struct database *database, const char *player, struct buffer *out)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT result FROM players JOIN entries ON entries.number = told WHERE digest = ?", "t",
        player);
    if (database_next(database, row))
        wire_add_text(out, database_text(row, 0));
}

void answer_news_copy_mark(struct database *database, struct varint_reader mark)
{
    struct result_id id;
    wire_read_text(&mark, id.text, sizeof id.text);
    DATABASE_RUN(database,
                 "UPDATE players SET told = entries.number FROM entries"
                 " WHERE result = ? AND players.number = challenger AND told < entries.number",
                 "t", id.text);
}
