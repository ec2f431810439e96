// A round is: read the stream; on the store's thread, fold that in and gather what is new here;
// add that to the stream.
#include "server/cluster/ledger.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/ascii.h"
#include "common/short_text.h"
#include "server/cluster/wire.h"
#include "server/store/packing.h"
#include "server/store/schema.h"
#include "server/store/writes.h"

#define STREAM PREFIX "results"
#define KEPT_MS (INT64_C(7) * 24 * 60 * 60 * 1000)

enum {
    STREAM_MAX_ENTRIES = 100000,
    ENTRIES_A_ROUND = 20,
    ROWS_A_ROUND = 500,
    ENTRY_ENOUGH_BYTES = 16 * 1024,
};

// How far this node has got. It is kept in `settings`, and written along with what it counts.
struct marks {
    char redis_run[48]; // the run of Redis that the rest belongs to
    char folded[48];    // the last entry of the stream that is in the database
    int64_t published;  // the number of the last row that need not be added to the stream
};

struct ledger {
    struct store_task task;
    struct cluster *cluster;
    bool is_in_round;
    bool has_marks;
    bool has_backlog;
    bool has_checked_gap;
    char run_id[17];
    char marker[sizeof(struct address)];
    char redis_run[48]; // those two: it changes if Redis restarts, or is flushed
    int64_t trims_at;

    // The store's thread has these during its part of a round.
    struct marks marks;
    struct marks stored;
    char daily_secret[DAILY_SECRET_BYTES];
    char stored_secret[DAILY_SECRET_BYTES];
    int64_t unix_ms;
    struct buffer incoming; // results
    char incoming_last[48];
    struct buffer outgoing; // counted runs of results
    int64_t outgoing_last;
};

struct ledger *ledger_create(struct cluster *cluster)
{
    struct ledger *ledger = memory_zeroed(sizeof *ledger);
    ledger->cluster = cluster;
    return ledger;
}

void ledger_destroy(struct ledger *ledger)
{
    buffer_free(&ledger->incoming);
    buffer_free(&ledger->outgoing);
    free(ledger);
}

static void read_setting(struct database *database, const char *name, char *value, size_t size)
{
    sqlite3_stmt *row =
        database_query(database, "SELECT value FROM settings WHERE name = ?", "t", name);
    snprintf(value, size, "%s", database_next(database, row) ? database_text(row, 0) : "");
}

static void write_setting(struct database *database, const char *name, const char *value)
{
    DATABASE_RUN(database, "INSERT OR REPLACE INTO settings VALUES (?, ?)", "tt", name, value);
}

static void load_marks(struct database *database, struct store_task *task)
{
    struct marks *marks = &CONTAINER_OF(task, struct ledger, task)->marks;
    char published[24];
    read_setting(database, "redis_run", marks->redis_run, sizeof marks->redis_run);
    read_setting(database, "folded", marks->folded, sizeof marks->folded);
    read_setting(database, "published", published, sizeof published);
    ascii_parse_number(published, &marks->published);
    task->has_failed = !database_end(database);
}

static void fold(struct database *database, struct ledger *ledger)
{
    struct marks marks = ledger->marks;
    if (ledger->incoming_last[0])
        memcpy(marks.folded, ledger->incoming_last, sizeof marks.folded);
    if (memcmp(&marks, &ledger->stored, sizeof marks) == 0 &&
        strcmp(ledger->daily_secret, ledger->stored_secret) == 0)
        return;

    database_begin_write(database);
    struct reader reader = {ledger->incoming.bytes, ledger->incoming.length};
    while (reader.length > 0 && !reader.is_broken) {
        struct reader one = wire_bytes(&reader);
        struct result result = wire_result(&one);
        if (!one.is_broken)
            writes_copy(database, &result);
        result_free(&result);
    }
    write_setting(database, "daily_secret", ledger->daily_secret);
    write_setting(database, "redis_run", marks.redis_run);
    write_setting(database, "folded", marks.folded);
    write_setting(database, "published", short_text("%" PRId64, marks.published).text);
    if (database_end(database)) {
        ledger->stored = ledger->marks = marks;
        memcpy(ledger->stored_secret, ledger->daily_secret, sizeof ledger->stored_secret);
    }
}

static void end_entry(struct ledger *ledger, struct buffer *entry)
{
    if (entry->length > 0)
        wire_add_bytes(&ledger->outgoing, entry->bytes, entry->length);
    entry->length = 0;
}

static void gather(struct database *database, struct ledger *ledger)
{
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT id, digest, " GAME_COLUMNS
        ", results.number, copied, averaged, size_rank, seed_rank"
        " FROM results JOIN players ON players.number = player WHERE results.number > ?"
        " ORDER BY results.number LIMIT ?",
        "id", ledger->marks.published, ROWS_A_ROUND);

    struct buffer entry = {0};
    struct buffer one = {0};
    while (database_next(database, rows)) {
        int column = PACKING_COLUMNS_READ;
        ledger->outgoing_last = sqlite3_column_int64(rows, column++);
        if (sqlite3_column_int(rows, column++))
            continue;
        struct result result = packing_read(rows);
        result.is_averaged = sqlite3_column_int(rows, column++);
        result.size_rank = (enum rank)sqlite3_column_int(rows, column++);
        result.seed_rank = (enum rank)sqlite3_column_int(rows, column);
        one.length = 0;
        wire_add_result(&one, &result);
        result_free(&result);
        wire_add_bytes(&entry, one.bytes, one.length);
        if (entry.length > ENTRY_ENOUGH_BYTES)
            end_entry(ledger, &entry);
    }
    end_entry(ledger, &entry);
    buffer_free(&entry);
    buffer_free(&one);
    database_end(database);
}

// A new run of Redis may have lost any part of the stream, so all that it should hold goes in
// again. A node that has never been in a cluster brings its whole history.
static void go_back(struct database *database, struct store_task *task)
{
    struct ledger *ledger = CONTAINER_OF(task, struct ledger, task);
    int64_t first = 1;
    if (ledger->marks.redis_run[0])
        first = DATABASE_RUN(database, "SELECT min(number) FROM results WHERE id >= ?", "t",
                             short_text("%011" PRIx64, ledger->unix_ms - KEPT_MS).text);
    if (first > 0 && first <= ledger->marks.published)
        ledger->marks.published = first - 1;
    task->has_failed = !database_end(database);
}

static void exchange(struct database *database, struct store_task *task)
{
    struct ledger *ledger = CONTAINER_OF(task, struct ledger, task);
    fold(database, ledger);
    gather(database, ledger);
}

static void on_store_thread(struct ledger *ledger,
                            void (*run)(struct database *, struct store_task *),
                            void (*done)(struct store_task *))
{
    const struct store_runner *runner = &ledger->cluster->runner;
    ledger->task = (struct store_task){.kind = STORE_CALL, .run = run, .done = done};
    runner->start(runner->context, &ledger->task);
}

static void end_round(struct ledger *ledger)
{
    ledger->is_in_round = false;
    if (ledger->has_backlog && ledger->cluster->is_connected)
        ledger_tick(ledger->cluster);
}

static void on_published(void *context, uint64_t tag, const redisReply *reply)
{
    (void)tag;
    struct ledger *ledger = ((struct cluster *)context)->ledger;
    if (reply)
        ledger->marks.published = ledger->outgoing_last;
    end_round(ledger);
}

static void on_exchanged(struct store_task *task)
{
    struct ledger *ledger = CONTAINER_OF(task, struct ledger, task);
    struct redis *redis = ledger->cluster->is_connected ? ledger->cluster->commands : NULL;
    bool has_folded = strcmp(ledger->marks.folded, ledger->incoming_last) == 0;
    ledger->has_backlog = (ledger->has_backlog && has_folded) ||
                          ledger->outgoing_last - ledger->marks.published >= ROWS_A_ROUND;
    if (!redis || ledger->outgoing_last == ledger->marks.published) {
        end_round(ledger);
        return;
    }
    struct reader entries = {ledger->outgoing.bytes, ledger->outgoing.length};
    while (entries.length > 0) {
        struct reader entry = wire_bytes(&entries);
        redis_send(redis, NULL, 0, "XADD " STREAM " MAXLEN ~ %d * %s %b", STREAM_MAX_ENTRIES,
                   ledger->cluster->address.text, entry.bytes, entry.length);
    }
    redis_send(redis, on_published, 0, "PING");
}

static void on_read(void *context, uint64_t tag, const redisReply *entries)
{
    (void)tag;
    struct cluster *cluster = context;
    struct ledger *ledger = cluster->ledger;
    if (!entries) {
        end_round(ledger);
        return;
    }
    ledger->incoming.length = ledger->outgoing.length = 0;
    ledger->incoming_last[0] = '\0';
    ledger->outgoing_last = ledger->marks.published;
    ledger->has_backlog = redis_item(entries, ENTRIES_A_ROUND - 1) != NULL;
    for (size_t i = 0; redis_item(entries, i); i++) {
        const char *id = redis_text(redis_item(redis_item(entries, i), 0));
        const redisReply *fields = redis_item(redis_item(entries, i), 1);
        const char *sender = redis_text(redis_item(fields, 0));
        const redisReply *results = redis_item(fields, 1);
        snprintf(ledger->incoming_last, sizeof ledger->incoming_last, "%s", id ? id : "");
        if (sender && redis_text(results) && strcmp(sender, cluster->address.text) != 0)
            buffer_add(&ledger->incoming, results->str, results->len);
    }
    snprintf(ledger->daily_secret, sizeof ledger->daily_secret, "%s", cluster->runner.daily_secret);
    on_store_thread(ledger, exchange, on_exchanged);
}

static void on_gap_checked(void *context, uint64_t tag, const redisReply *entries)
{
    (void)context;
    (void)tag;
    if (entries && !redis_item(entries, 0))
        log_line(LOG_WARNING, "the stream of results was trimmed past this node's place, so it may "
                              "lack some: seed it from another node's backup");
}

static void on_marks_loaded(struct store_task *task)
{
    struct ledger *ledger = CONTAINER_OF(task, struct ledger, task);
    ledger->has_marks = !task->has_failed;
    end_round(ledger);
}

static void on_gone_back(struct store_task *task)
{
    struct ledger *ledger = CONTAINER_OF(task, struct ledger, task);
    if (!task->has_failed) {
        memcpy(ledger->marks.redis_run, ledger->redis_run, sizeof ledger->redis_run);
        ledger->marks.folded[0] = '\0';
    }
    end_round(ledger);
}

static void on_info(void *context, uint64_t tag, const redisReply *reply)
{
    (void)tag;
    struct ledger *ledger = ((struct cluster *)context)->ledger;
    const char *line = redis_text(reply) ? strstr(redis_text(reply), "run_id:") : NULL;
    if (line)
        snprintf(ledger->run_id, sizeof ledger->run_id, "%.16s", line + strlen("run_id:"));
}

void ledger_connect(struct cluster *cluster)
{
    cluster->ledger->has_checked_gap = false;
    redis_send(cluster->commands, on_info, 0, "INFO server");
}

static void on_marker(void *context, uint64_t tag, const redisReply *reply)
{
    (void)tag;
    struct ledger *ledger = ((struct cluster *)context)->ledger;
    if (redis_text(reply))
        snprintf(ledger->marker, sizeof ledger->marker, "%s", redis_text(reply));
}

void ledger_beat(struct cluster *cluster)
{
    redis_send(cluster->commands, NULL, 0, "SET " PREFIX "marker %s NX",
               short_text("%" PRIx64, clock_now() + clock_calendar_offset()).text);
    redis_send(cluster->commands, on_marker, 0, "GET " PREFIX "marker");
}

static void read_stream(struct ledger *ledger)
{
    struct redis *redis = ledger->cluster->commands;
    const char *folded = ledger->marks.folded;
    if (*folded && !ledger->has_checked_gap)
        redis_send(redis, on_gap_checked, 0, "XRANGE " STREAM " %s %s", folded, folded);
    ledger->has_checked_gap = true;
    redis_send(redis, on_read, 0, "XRANGE " STREAM " (%s + COUNT %d", *folded ? folded : "0-0",
               ENTRIES_A_ROUND);
}

void ledger_tick(struct cluster *cluster)
{
    struct ledger *ledger = cluster->ledger;
    if (ledger->is_in_round)
        return;
    ledger->is_in_round = true;
    ledger->has_backlog = false;
    snprintf(ledger->redis_run, sizeof ledger->redis_run, "%s %s", ledger->run_id, ledger->marker);
    ledger->unix_ms = clock_now() + clock_calendar_offset();
    if (ledger->unix_ms >= ledger->trims_at) {
        ledger->trims_at = ledger->unix_ms + 60000;
        redis_send(cluster->commands, NULL, 0, "XTRIM " STREAM " MINID ~ %s",
                   short_text("%" PRId64, ledger->unix_ms - KEPT_MS).text);
    }

    if (!ledger->has_marks)
        on_store_thread(ledger, load_marks, on_marks_loaded);
    else if (strcmp(ledger->marks.redis_run, ledger->redis_run) != 0)
        on_store_thread(ledger, go_back, on_gone_back);
    else
        read_stream(ledger);
}
