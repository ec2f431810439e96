// A round has three steps: read new entries from the stream; on the store's thread, save them and
// gather this node's new results (exchange.c); and add those to the stream.
#include "server/cluster/replication/replication.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/short_text.h"
#include "server/cluster/replication/exchange.h"
#include "server/os/clock.h"
#include "server/os/log.h"
#include "server/store/changes.h"

#define STREAM PREFIX "results"
#define KEPT_MS (INT64_C(7) * 24 * 60 * 60 * 1000)

enum {
    STREAM_MAX_ENTRIES = 100000,
    ENTRIES_A_ROUND = 20,
    TRIM_INTERVAL_MS = 60 * 1000,
};

struct replication {
    const struct node *node;
    struct store *store;
    struct store_call call;
    bool is_in_round;
    bool has_backlog; // so the next round starts at once
    bool has_checked_gap;
    int64_t trims_at;

    // A "run" of Redis ends when it restarts, which changes its run id, or is flushed, which takes
    // away a marker that the nodes keep there. Either may lose entries of the stream.
    char run_id[17];
    char marker[18];

    // The store's thread has the rest while `call` is with it.
    char redis_run[48]; // the run id and the marker, as this round began
    int64_t unix_ms;    // when it began
    bool has_position;
    struct exchange exchange;
};

struct replication *replication_create(const struct node *node, struct store *store)
{
    struct replication *replication = memory_zeroed(sizeof *replication);
    replication->node = node;
    replication->store = store;
    return replication;
}

void replication_destroy(struct replication *replication)
{
    exchange_free(&replication->exchange);
    free(replication);
}

static void load_position(void *context, struct database *database)
{
    struct replication *replication = context;
    replication->has_position = replica_read_position(database, &replication->exchange.position);
}

// In a new run of Redis, the stream is read from its start, and all of ours that it should hold is
// added again. A node that has never been in a cluster adds its whole history.
static void rewind_position(void *context, struct database *database)
{
    struct replication *replication = context;
    struct stream_position *position = &replication->exchange.position;
    int64_t first = 1;
    int64_t last_old_change =
        position->redis_run[0] ? changes_last_before(database, replication->unix_ms - KEPT_MS) : 0;
    if (position->redis_run[0] &&
        !replica_find_row_since(database, replication->unix_ms - KEPT_MS, &first))
        return;
    if (first > 0 && first <= position->last_row)
        position->last_row = first - 1;
    if (last_old_change < position->last_change)
        position->last_change = last_old_change;
    position->last_entry[0] = '\0';
    memcpy(position->redis_run, replication->redis_run, sizeof position->redis_run);
}

static void run_exchange(void *context, struct database *database)
{
    exchange_run(&((struct replication *)context)->exchange, database);
}

static void on_store_thread(struct replication *replication, void (*run)(void *, struct database *),
                            void (*done)(void *))
{
    replication->call = (struct store_call){replication, run, done};
    store_start_call(replication->store, &replication->call);
}

static void end_round(void *context)
{
    struct replication *replication = context;
    replication->is_in_round = false;
    if (replication->has_backlog && replication->node->is_connected)
        replication_tick(replication);
}

static void on_added(void *context, uint64_t tag, const redisReply *reply)
{
    (void)tag;
    struct replication *replication = context;
    struct exchange *exchange = &replication->exchange;
    if (reply) {
        exchange->position.last_row = exchange->outgoing_last_row;
        exchange->position.last_change = exchange->outgoing_last_change;
    }
    end_round(replication);
}

// The changes are a second field, which a node of the first release passes over.
static void add_changes(const struct node *node, const struct buffer *changes)
{
    if (changes->length > 0)
        redis_send(node->redis, "XADD " STREAM " MAXLEN ~ %d * %s %s changes %b",
                   STREAM_MAX_ENTRIES, node->address.text, "", changes->bytes, changes->length);
}

void replication_share_room(struct replication *replication, const struct room_snapshot *room)
{
    struct buffer changes = {0};
    changes_add_room(&changes, room);
    if (replication->node->is_connected)
        add_changes(replication->node, &changes);
    buffer_free(&changes);
}

static void on_exchanged(void *context)
{
    struct replication *replication = context;
    const struct node *node = replication->node;
    const struct exchange *exchange = &replication->exchange;
    bool has_saved = strcmp(exchange->position.last_entry, exchange->incoming_last_entry) == 0;
    int64_t new_rows = exchange->outgoing_last_row - exchange->position.last_row;
    int64_t new_changes = exchange->outgoing_last_change - exchange->position.last_change;
    replication->has_backlog = (replication->has_backlog && has_saved) ||
                               new_rows >= EXCHANGE_MAX_ROWS || new_changes >= EXCHANGE_MAX_ROWS;
    if (!node->is_connected || new_rows + new_changes == 0) {
        end_round(replication);
        return;
    }
    struct varint_reader entries = varint_reader_of(&exchange->outgoing);
    while (varint_has_more(&entries)) {
        struct varint_reader entry = varint_read_counted(&entries);
        redis_send(node->redis, "XADD " STREAM " MAXLEN ~ %d * %s %b", STREAM_MAX_ENTRIES,
                   node->address.text, entry.bytes, entry.length);
    }
    add_changes(node, &exchange->outgoing_changes);
    redis_ask(node->redis, (struct redis_waiter){on_added, replication}, "PING");
}

// In Redis, an entry has an id and a field of results, whose name is the sender's address.
static void take_entry(struct replication *replication, const redisReply *entry)
{
    struct exchange *exchange = &replication->exchange;
    const char *id = redis_text(redis_item(entry, 0));
    const char *sender = redis_text(redis_item(redis_item(entry, 1), 0));
    const redisReply *results = redis_item(redis_item(entry, 1), 1);
    snprintf(exchange->incoming_last_entry, sizeof exchange->incoming_last_entry, "%s",
             id ? id : "");
    if (!sender || strcmp(sender, replication->node->address.text) == 0)
        return;
    const redisReply *changes = redis_item(redis_item(entry, 1), 3);
    if (redis_text(results))
        varint_add_counted(&exchange->incoming, results->str, results->len);
    if (redis_text(changes))
        varint_add_counted(&exchange->incoming_changes, changes->str, changes->len);
}

static void on_read(void *context, uint64_t tag, const redisReply *entries)
{
    (void)tag;
    struct replication *replication = context;
    struct exchange *exchange = &replication->exchange;
    if (!entries) {
        end_round(replication);
        return;
    }
    exchange->incoming.length = exchange->incoming_changes.length = 0;
    exchange->incoming_last_entry[0] = '\0';
    for (size_t i = 0; redis_item(entries, i); i++)
        take_entry(replication, redis_item(entries, i));
    replication->has_backlog = redis_item(entries, ENTRIES_A_ROUND - 1) != NULL;
    snprintf(exchange->daily_secret, sizeof exchange->daily_secret, "%s",
             store_runner(replication->store).daily_secret);
    on_store_thread(replication, run_exchange, on_exchanged);
}

static void on_gap_checked(void *context, uint64_t tag, const redisReply *entries)
{
    (void)context;
    (void)tag;
    if (entries && !redis_item(entries, 0))
        log_line(LOG_WARNING, "the stream of results was trimmed past this node's place, so it may "
                              "lack some: seed it from another node's backup");
}

static void read_stream(struct replication *replication)
{
    struct redis *redis = replication->node->redis;
    const char *last = replication->exchange.position.last_entry;
    if (*last && !replication->has_checked_gap)
        redis_ask(redis, (struct redis_waiter){on_gap_checked}, "XRANGE " STREAM " %s %s", last,
                  last);
    replication->has_checked_gap = true;
    redis_ask(redis, (struct redis_waiter){on_read, replication},
              "XRANGE " STREAM " (%s + COUNT %d", *last ? last : "0-0", ENTRIES_A_ROUND);
}

void replication_tick(struct replication *replication)
{
    if (replication->is_in_round)
        return;
    replication->is_in_round = true;
    replication->has_backlog = false;
    snprintf(replication->redis_run, sizeof replication->redis_run, "%s %s", replication->run_id,
             replication->marker);
    replication->unix_ms = clock_now() + clock_calendar_offset();
    if (replication->unix_ms >= replication->trims_at) {
        replication->trims_at = replication->unix_ms + TRIM_INTERVAL_MS;
        redis_send(replication->node->redis, "XTRIM " STREAM " MINID ~ %s",
                   short_text("%" PRId64, replication->unix_ms - KEPT_MS).text);
    }

    if (!replication->has_position)
        on_store_thread(replication, load_position, end_round);
    else if (strcmp(replication->exchange.position.redis_run, replication->redis_run) != 0)
        on_store_thread(replication, rewind_position, end_round);
    else
        read_stream(replication);
}

static void on_info(void *context, uint64_t tag, const redisReply *reply)
{
    (void)tag;
    struct replication *replication = context;
    const char *line = redis_text(reply) ? strstr(redis_text(reply), "run_id:") : NULL;
    if (line)
        snprintf(replication->run_id, sizeof replication->run_id, "%.16s",
                 line + strlen("run_id:"));
}

void replication_connect(struct replication *replication)
{
    replication->has_checked_gap = false;
    redis_ask(replication->node->redis, (struct redis_waiter){on_info, replication}, "INFO server");
}

static void on_marker(void *context, uint64_t tag, const redisReply *reply)
{
    (void)tag;
    struct replication *replication = context;
    if (redis_text(reply))
        snprintf(replication->marker, sizeof replication->marker, "%s", redis_text(reply));
}

void replication_heartbeat(struct replication *replication)
{
    struct redis *redis = replication->node->redis;
    redis_send(redis, "SET " PREFIX "marker %s NX",
               short_text("%" PRIx64, clock_now() + clock_calendar_offset()).text);
    redis_ask(redis, (struct redis_waiter){on_marker, replication}, "GET " PREFIX "marker");
}
