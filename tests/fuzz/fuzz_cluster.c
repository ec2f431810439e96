// What one node reads from another. The first byte says whether the rest is a batch of frames that
// hold snapshots, an entry of the stream (read both as results and as changes), or a broadcast.
// Whatever is accepted goes on to a real hub and database, and what a player then hears must be
// safe to print.
#include "protocol/line.h"
#include "server/cluster/relay/batch.h"
#include "server/cluster/replication/broadcast.h"
#include "server/cluster/replication/exchange.h"
#include "server/os/clock.h"
#include "server/store/wire.h"
#include "tests/fuzz/backstage.h"
#include "tests/fuzz/fuzz.h"

struct receiver {
    struct hub *hub;
    struct backstage backstage;
    struct link link;
    struct rng rng;
    digest_function *digest;
};

static void on_send(void *context, struct link *const *links, size_t count,
                    const struct response *response, enum delivery delivery)
{
    (void)context, (void)links, (void)count, (void)delivery;
    struct buffer text = {0};
    line_encode(response, true, &text);
    check_printable(text.bytes, text.length, true);
    line_encode(response, false, &text);
    buffer_free(&text);
}

static void ignore_link(void *context, struct link *link)
{
    (void)context, (void)link;
}

static void on_random(void *context, void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)rng_next(&((struct receiver *)context)->rng);
}

static void settle(struct receiver *receiver)
{
    while (backstage_finish_job(&receiver->backstage, receiver->hub, clock_now()) ||
           memory_store_finish(&receiver->backstage.store, receiver->hub, clock_now()))
        continue;
}

static void ask(struct receiver *receiver, struct request request)
{
    hub_request(receiver->hub, &receiver->link, &request, clock_now());
    settle(receiver);
}

static void check_encodes_the_same_twice(const struct snapshot *snapshot)
{
    struct buffer first = {0};
    struct buffer second = {0};
    wire_add_snapshot(&first, snapshot);
    struct varint_reader reader = varint_reader_of(&first);
    struct snapshot again = wire_read_snapshot(&reader);
    assert(!reader.is_broken && reader.length == 0);
    wire_add_snapshot(&second, &again);
    snapshot_free(&again);
    check_same(&first, &second);
}

static void play_snapshot(struct receiver *receiver, const struct snapshot *snapshot)
{
    hub_arrive(receiver->hub, &receiver->link, snapshot, clock_now());
    ask(receiver, (struct request){.type = REQUEST_HELLO});
    ask(receiver, (struct request){.type = REQUEST_STATE});
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++)
        ask(receiver,
            (struct request){.type = REQUEST_MOVE, .as.move.dir = direction_words[direction]});
    ask(receiver, (struct request){.type = REQUEST_UNDO});
    struct snapshot departed = hub_depart(receiver->hub, &receiver->link, clock_now());
    check_encodes_the_same_twice(&departed);
    snapshot_free(&departed);
}

static void take_batch(struct receiver *receiver, struct varint_reader *batch)
{
    struct address sender;
    if (!batch_read_sender(batch, &sender))
        return;
    for (struct frame frame; batch_read_frame(batch, &frame);) {
        struct snapshot snapshot = wire_read_snapshot(&frame.body);
        if (!frame.body.is_broken)
            play_snapshot(receiver, &snapshot);
        snapshot_free(&snapshot);
    }
}

static void take_entry(struct receiver *receiver, const struct varint_reader *entry)
{
    struct exchange exchange = {.incoming_last_entry = "1-0"};
    varint_add_counted(&exchange.incoming, entry->bytes, entry->length);
    varint_add_counted(&exchange.incoming_changes, entry->bytes, entry->length);
    exchange_run(&exchange, memory_store_database(&receiver->backstage.store));
    // An entry that could not be saved would be tried for ever, and hold up all those after it.
    assert(strcmp(exchange.position.last_entry, "1-0") == 0);
    exchange_free(&exchange);

    hub_connect(receiver->hub, &receiver->link, clock_now());
    ask(receiver, (struct request){.type = REQUEST_TOP, .as.top.deal.size.size = 2});
    ask(receiver,
        (struct request){.type = REQUEST_REPLAY, .as.result.result = "1a3186b9628abcdefg"});
    ask(receiver, (struct request){.type = REQUEST_JOIN, .as.join.room = "den"});
    ask(receiver, (struct request){.type = REQUEST_RACES});
    ask(receiver, (struct request){.type = REQUEST_START});
}

static void take_broadcast(struct receiver *receiver, struct varint_reader *message)
{
    struct node node = {.id.text = "00000000"};
    hub_connect(receiver->hub, &receiver->link, clock_now());
    struct tokens tokens = {&node, receiver->digest};
    broadcast_receive(&(struct broadcast){&node, receiver->hub, &tokens}, message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    struct receiver receiver = {0};
    struct hub_services services = backstage_open(&receiver.backstage);
    receiver.digest = services.store.digest;
    receiver.hub = hub_create(
        &(struct effects){&receiver, on_send, ignore_link, ignore_link, on_random}, &services);

    struct varint_reader reader = {(const char *)data + 1, size - 1};
    if (data[0] % 3 == 0)
        take_batch(&receiver, &reader);
    else if (data[0] % 3 == 1)
        take_entry(&receiver, &reader);
    else
        take_broadcast(&receiver, &reader);

    hub_disconnect(receiver.hub, &receiver.link, clock_now());
    settle(&receiver);
    hub_destroy(receiver.hub);
    backstage_close(&receiver.backstage);
    return 0;
}
