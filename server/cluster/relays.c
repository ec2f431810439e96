#include "server/cluster/relays.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/short_text.h"
#include "protocol/line.h"
#include "server/cluster/leases.h"
#include "server/net/messages.h"

enum {
    MAX_STRANDED_MS = 30 * 1000
};

static void renumber(struct cluster *cluster, struct relay *relay)
{
    index_remove(&cluster->relays_by_id, &relay->by_id);
    relay->id = ++cluster->last_id;
    index_add(&cluster->relays_by_id, &relay->by_id, short_text("%" PRIx64, relay->id).text);
}

struct relay *relay_of(struct cluster *cluster, struct connection *connection)
{
    if (connection->router_state)
        return connection->router_state;
    struct relay *relay = connection->router_state = memory_zeroed(sizeof *relay);
    relay->connection = connection;
    renumber(cluster, relay);
    LIST_INSERT_HEAD(&cluster->relays, relay, in_cluster);
    return relay;
}

struct relay *relays_find(const struct cluster *cluster, uint64_t id)
{
    struct index_entry *entry = index_find(&cluster->relays_by_id, short_text("%" PRIx64, id).text);
    return entry ? CONTAINER_OF(entry, struct relay, by_id) : NULL;
}

static void set_place(struct relay *relay, enum relay_place place, struct peer *peer)
{
    if (relay->peer)
        LIST_REMOVE(relay, in_peer);
    relay->place = place;
    relay->peer = peer;
    if (peer) {
        relay->last_address = peer->address;
        LIST_INSERT_HEAD(&peer->relays, relay, in_peer);
    }
}

void relay_set_hand(struct cluster *cluster, struct relay *relay, enum hand hand)
{
    if (relay->hand == HAND_DUE)
        TAILQ_REMOVE(&cluster->due_relays, relay, in_due);
    if (hand == HAND_DUE)
        TAILQ_INSERT_TAIL(&cluster->due_relays, relay, in_due);
    relay->hand = hand;

    struct link *link = &relay->connection->link;
    link->holds = hand == HAND_EMPTY ? link->holds & ~HOLD_FOR_HOST : link->holds | HOLD_FOR_HOST;
}

void relay_leave(struct cluster *cluster, struct relay *relay)
{
    if (relay->peer)
        peer_post(cluster, relay->peer, FRAME_DROP, relay->id, NULL);
    set_place(relay, RELAY_HOME, NULL);
    relay_set_hand(cluster, relay, HAND_EMPTY);
    relay->connection->router_state = NULL;
    index_remove(&cluster->relays_by_id, &relay->by_id);
    LIST_REMOVE(relay, in_cluster);
    buffer_free(&relay->fallback);
    buffer_free(&relay->line);
    free(relay);
}

void relay_finish_line(struct cluster *cluster, struct relay *relay)
{
    cluster->local_host.wake(cluster->local_host.context, &relay->connection->link);
    relay_set_hand(cluster, relay, HAND_EMPTY);
    buffer_free(&relay->line);
    relay->routings = 0;
    if (relay->place == RELAY_HOME)
        relay_leave(cluster, relay);
}

void relay_refuse_line(struct cluster *cluster, struct relay *relay)
{
    const char *line = relay->line.bytes;
    size_t length = relay->line.length;
    enum line_kind kind = line_classify(&line, &length);
    struct arena arena = {0};
    struct request request;
    struct problem problem;
    if (kind != LINE_BLANK && line_decode(kind, line, length, &arena, &request, &problem)) {
        problem_set(&problem, ERROR_BUSY,
                    "The servers cannot reach each other just now. Try again in a moment.");
        relay->connection->link.text_mode = kind == LINE_TEXT;
        messages_refuse(relay->connection, &problem, request.id);
    }
    arena_free(&arena);
    relay_finish_line(cluster, relay);
}

void relay_forward(struct cluster *cluster, struct relay *relay, struct peer *peer, uint64_t fence)
{
    struct buffer *body = &cluster->scratch;
    if (relay->place == RELAY_HOME) {
        struct traveller traveller =
            hub_depart(cluster->hub, &relay->connection->link, clock_now());
        relay->fallback.length = 0;
        wire_add_traveller(&relay->fallback, &traveller);
        result_free(&traveller.so_far);
        renumber(cluster, relay);
        set_place(relay, RELAY_AWAY, peer);
        body->length = 0;
        wire_add_number(body, relay->connection->link.text_mode);
        buffer_add(body, relay->fallback.bytes, relay->fallback.length);
        peer_post(cluster, peer, FRAME_ARRIVE, relay->id, body);
    }
    body->length = 0;
    wire_add_number(body, fence);
    buffer_add(body, relay->line.bytes, relay->line.length);
    peer_post(cluster, peer, FRAME_LINE, relay->id, body);
    relay_set_hand(cluster, relay, HAND_SENT);
}

void relay_fall_back(struct cluster *cluster, struct relay *relay)
{
    struct traveller traveller =
        wire_traveller(&(struct reader){relay->fallback.bytes, relay->fallback.length});
    set_place(relay, RELAY_HOME, NULL);
    hub_arrive(cluster->hub, &relay->connection->link, &traveller, clock_now());
    leases_note_session(cluster, traveller.token);
    result_free(&traveller.so_far);
}

// A line that was sent and not answered crossed the session on its way, and was never seen.
static void come_home(struct cluster *cluster, struct relay *relay)
{
    relay_fall_back(cluster, relay);
    if (relay->hand == HAND_SENT)
        relay_set_hand(cluster, relay, HAND_DUE);
    else if (relay->hand == HAND_EMPTY)
        relay_leave(cluster, relay);
}

static void lose_room(struct cluster *cluster, struct relay *relay)
{
    struct link *link = &relay->connection->link;
    struct response told = {.type = RESPONSE_ROOM,
                            .as.room.note =
                                "Your room is out of reach, and may have gone. Join it again."};
    messages_send(cluster->net, &link, 1, &told, DELIVERY_EVENT);
    come_home(cluster, relay);
}

static void deliver(struct cluster *cluster, const struct peer *peer, struct reader *body)
{
    enum delivery delivery = (enum delivery)wire_number(body, DELIVERY_SNAPSHOT);
    bool is_text = wire_number(body, true);
    struct reader message = wire_bytes(body);
    const struct buffer encoded = {(char *)message.bytes, message.length};
    while (body->length > 0 && !body->is_broken) {
        struct relay *relay = relays_find(cluster, wire_number(body, UINT64_MAX));
        if (relay && relay->peer == peer) {
            relay->connection->link.text_mode = is_text;
            messages_deliver(relay->connection, &encoded, delivery);
        }
    }
}

static void keep_fallback(struct relay *relay, const struct reader *body)
{
    struct reader trial = *body;
    struct traveller traveller = wire_traveller(&trial);
    result_free(&traveller.so_far);
    if (trial.is_broken)
        return;
    buffer_free(&relay->fallback);
    buffer_add(&relay->fallback, body->bytes, body->length);
}

// Its socket dropped while it was on the way home, so it waits here for a resume.
static void take_in_orphan(struct cluster *cluster, struct reader *body)
{
    struct traveller traveller = wire_traveller(body);
    if (!body->is_broken && !hub_claim_token(cluster->hub, traveller.token, NULL)) {
        hub_arrive(cluster->hub, NULL, &traveller, clock_now());
        leases_note_session(cluster, traveller.token);
    }
    result_free(&traveller.so_far);
}

// A line in flight may or may not have been carried out; the `state` after reattaching tells.
static void strand(struct cluster *cluster, struct relay *relay)
{
    set_place(relay, RELAY_STRANDED, NULL);
    relay->stranded_at = relay->seeks_at = clock_now();
    if (relay->hand == HAND_SENT)
        relay_refuse_line(cluster, relay);
}

void relays_take_frame(struct cluster *cluster, struct peer *peer, enum frame frame, uint64_t id,
                       struct reader *body)
{
    if (frame == FRAME_SEND) {
        deliver(cluster, peer, body);
        return;
    }
    struct relay *relay = relays_find(cluster, id);
    if (!relay && frame == FRAME_HOME)
        take_in_orphan(cluster, body);
    if (!relay || relay->peer != peer)
        return;

    if (frame == FRAME_UPDATE || frame == FRAME_HOME)
        keep_fallback(relay, body);
    if (frame == FRAME_HOME)
        come_home(cluster, relay);
    else if (frame == FRAME_LOST)
        lose_room(cluster, relay);
    else if (frame == FRAME_UNKNOWN)
        strand(cluster, relay);
    else if (frame == FRAME_CLOSE)
        connection_close(relay->connection);
    else if (frame == FRAME_DONE && relay->hand == HAND_SENT)
        relay_finish_line(cluster, relay);
    else if (frame == FRAME_REROUTE && relay->hand == HAND_SENT)
        relay_set_hand(cluster, relay, HAND_DUE);
}

void relays_strand_all(struct cluster *cluster, struct peer *peer)
{
    struct relay *next = LIST_FIRST(&peer->relays);
    for (struct relay *relay = next; relay; relay = next) {
        next = LIST_NEXT(relay, in_peer);
        strand(cluster, relay);
    }
}

static void on_sought(void *context, uint64_t id, const redisReply *reply)
{
    struct cluster *cluster = context;
    struct relay *relay = relays_find(cluster, id);
    if (!reply || !relay || relay->place != RELAY_STRANDED)
        return;
    if (!redis_text(reply)) {
        lose_room(cluster, relay);
        return;
    }
    renumber(cluster, relay);
    set_place(relay, RELAY_AWAY, peers_find(cluster, redis_text(reply)));

    struct reader token =
        wire_bytes(&(struct reader){relay->fallback.bytes, relay->fallback.length});
    struct buffer *body = &cluster->scratch;
    body->length = 0;
    wire_add_number(body, relay->connection->link.text_mode);
    wire_add_bytes(body, token.bytes, token.length);
    peer_post(cluster, relay->peer, FRAME_REATTACH, relay->id, body);
}

void relays_tend_stranded(struct cluster *cluster)
{
    int64_t now = clock_now();
    struct relay *next = LIST_FIRST(&cluster->relays);
    for (struct relay *relay = next; relay; relay = next) {
        next = LIST_NEXT(relay, in_cluster);
        if (relay->place != RELAY_STRANDED || now < relay->seeks_at)
            continue;
        if (now - relay->stranded_at > MAX_STRANDED_MS) {
            lose_room(cluster, relay);
        } else if (cluster->phase == CLUSTER_UP) {
            relay->seeks_at = now + BEAT_MS;
            redis_send(cluster->commands, on_sought, relay->id, "GET " PREFIX "node:%b",
                       relay->last_address.text, strnlen(relay->last_address.text, NODE_ID_LENGTH));
        }
    }
}

void relays_wake_waiting(struct cluster *cluster)
{
    struct relay *relay = NULL;
    LIST_FOREACH (relay, &cluster->relays, in_cluster)
        if (relay->hand == HAND_WAITING)
            relay_set_hand(cluster, relay, HAND_DUE);
}
