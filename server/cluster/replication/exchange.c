#include "server/cluster/replication/exchange.h"

#include "server/store/changes.h"
#include "server/store/wire.h"
#include "server/store/writes.h"

enum {
    ENTRY_ENOUGH_BYTES = 16 * 1024
};

static void copy_entry(struct database *database, struct varint_reader entry)
{
    while (varint_has_more(&entry)) {
        struct varint_reader encoded = varint_read_counted(&entry);
        struct result result = wire_read_result(&encoded);
        if (!encoded.is_broken)
            writes_copy(database, &result);
        result_free(&result);
    }
}

static void save_incoming(struct exchange *exchange, struct database *database)
{
    struct stream_position position = exchange->position;
    if (exchange->incoming_last_entry[0])
        memcpy(position.last_entry, exchange->incoming_last_entry, sizeof position.last_entry);
    if (memcmp(&position, &exchange->saved_position, sizeof position) == 0 &&
        strcmp(exchange->daily_secret, exchange->saved_secret) == 0)
        return;

    database_begin_write(database);
    struct varint_reader entries = varint_reader_of(&exchange->incoming);
    while (varint_has_more(&entries))
        copy_entry(database, varint_read_counted(&entries));
    struct varint_reader changes = varint_reader_of(&exchange->incoming_changes);
    while (varint_has_more(&changes))
        changes_copy(database, varint_read_counted(&changes));
    if (replica_commit(database, &position, exchange->daily_secret)) {
        exchange->saved_position = exchange->position = position;
        memcpy(exchange->saved_secret, exchange->daily_secret, sizeof exchange->saved_secret);
    }
}

static void end_entry(struct exchange *exchange, struct buffer *entry)
{
    if (entry->length > 0)
        varint_add_counted(&exchange->outgoing, entry->bytes, entry->length);
    entry->length = 0;
}

static void gather_outgoing(struct exchange *exchange, struct database *database)
{
    struct replica_walk walk =
        replica_walk(database, exchange->position.last_row, EXCHANGE_MAX_ROWS);
    struct buffer entry = {0};
    struct buffer encoded = {0};
    exchange->outgoing.length = 0;
    for (struct result result;
         exchange->outgoing.length < EXCHANGE_ENOUGH_BYTES && replica_next_own(&walk, &result);
         result_free(&result)) {
        encoded.length = 0;
        wire_add_result(&encoded, &result);
        varint_add_counted(&entry, encoded.bytes, encoded.length);
        if (entry.length > ENTRY_ENOUGH_BYTES)
            end_entry(exchange, &entry);
    }
    database_end(database);
    end_entry(exchange, &entry);
    exchange->outgoing_last_row = walk.last_row;
    buffer_free(&entry);
    buffer_free(&encoded);
}

void exchange_run(struct exchange *exchange, struct database *database)
{
    save_incoming(exchange, database);
    gather_outgoing(exchange, database);
    exchange->outgoing_changes.length = 0;
    exchange->outgoing_last_change = changes_gather(database, exchange->position.last_change,
                                                    EXCHANGE_MAX_ROWS, &exchange->outgoing_changes);
}

void exchange_free(struct exchange *exchange)
{
    buffer_free(&exchange->incoming);
    buffer_free(&exchange->outgoing);
    buffer_free(&exchange->incoming_changes);
    buffer_free(&exchange->outgoing_changes);
}
