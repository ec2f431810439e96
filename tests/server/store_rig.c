#include "tests/server/store_rig.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/store/changes.h"
#include "server/store/prune.h"
#include "server/store/reads.h"
#include "server/store/rulings.h"
#include "server/store/schema.h"
#include "server/store/sweeps.h"
#include "server/store/writes.h"

const struct deal pizza = {2, 2, 0, "pizza"};

struct database here;
struct database there;
static struct board *start;
struct store_task answer;
int steps_taken;

static int count_step(void *steps)
{
    ++*(int *)steps;
    return 0;
}

int open_databases(void **state)
{
    (void)state;
    char secret[DAILY_SECRET_BYTES];
    here = there = (struct database){0};
    start = board_solved(2, 2);
    return !(database_open(&here, ":memory:", 0) && schema_prepare(&here, 64, secret) &&
             database_open(&there, ":memory:", 0) && schema_prepare(&there, 64, secret));
}

int close_databases(void **state)
{
    (void)state;
    database_close(&here);
    database_close(&there);
    store_task_free(&answer);
    answer = (struct store_task){0};
    free(start);
    return 0;
}

struct digest key(int player)
{
    struct digest digest;
    snprintf(digest.text, sizeof digest.text, "%032d", player);
    return digest;
}

void write_task(struct database *database, struct store_task *task)
{
    struct task_queue saves = STAILQ_HEAD_INITIALIZER(saves);
    STAILQ_INSERT_TAIL(&saves, task, in_runner);
    assert_true(writes_save(database, &saves));
}

struct result solve(int player, int64_t unix_ms, int64_t moves, int64_t elapsed_ms)
{
    return (struct result){.id = result_id_after(unix_ms - 1),
                           .player = key(player),
                           .deal = pizza,
                           .start = start,
                           .moves = moves,
                           .elapsed_ms = elapsed_ms,
                           .total_ms = elapsed_ms + 1000,
                           .unix_ms = unix_ms,
                           .seed_rank = RANK_BY_BOTH};
}

struct save_task save(struct result result, int64_t dealt_unix_ms)
{
    struct store_task task = {.kind = STORE_SAVE, .as.save = {result, dealt_unix_ms}};
    write_task(&here, &task);
    return task.as.save;
}

void copy(const struct result *result)
{
    database_begin_write(&here);
    writes_copy(&here, result);
    assert_true(database_end(&here));
}

void erase(struct database *database, int player, int64_t unix_ms)
{
    database_begin_write(database);
    rulings_save(database, &(struct ruling){RULING_ERASURE, key(player), unix_ms});
    while (sweeps_step(database))
        continue;
    assert_true(database_end(database));
}

int64_t value_of(struct database *database, const char *sql)
{
    int64_t value = DATABASE_RUN(database, sql, "");
    assert_true(database_end(database));
    return value;
}

void prune(int64_t before_unix_ms)
{
    database_begin_write(&here);
    for (struct prune progress = {before_unix_ms}; prune_step(&here, &progress);)
        continue;
    assert_true(database_end(&here));
}

const struct store_task *ask(int asker, struct store_task question)
{
    store_task_free(&answer);
    answer = question;
    answer.asker = key(asker);
    answer.asked_unix_ms = question.asked_unix_ms ? question.asked_unix_ms : NOW;
    sqlite3_progress_handler(here.connection, 1, count_step, &steps_taken);
    while (!reads_answer(&here, &answer))
        continue;
    sqlite3_progress_handler(here.connection, 0, NULL, NULL);
    assert_false(answer.has_failed);
    return &answer;
}

const struct top_task *top(int asker, struct top_task question)
{
    return &ask(asker, (struct store_task){STORE_TOP, .as.top = question})->as.top;
}

const struct top_entry *first_of(struct list entries)
{
    assert_true(entries.count > 0);
    return entries.items;
}

void share(struct database *from, struct database *to)
{
    struct buffer changes = {0};
    changes_gather(from, 0, 100, &changes);
    database_begin_write(to);
    changes_copy(to, (struct varint_reader){changes.bytes, changes.length});
    while (sweeps_step(to))
        continue;
    assert_true(database_end(to));
    buffer_free(&changes);
}
