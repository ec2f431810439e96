#include "server/cluster/routing.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/ascii.h"
#include "protocol/messages/label.h"
#include "server/cluster/leases.h"
#include "server/net/messages.h"

// A room that changes hands this often within one request is not worth chasing.
enum {
    MAX_ROUTINGS = 8
};

static bool is(const struct request *request, enum request_type type)
{
    return request && request->type == type;
}

static void route_home(struct cluster *cluster, struct relay *relay)
{
    relay->is_routed_home = true;
    relay_set_hand(cluster, relay, HAND_DUE);
}

static void recall(struct cluster *cluster, struct relay *relay)
{
    peer_post(cluster, relay->peer, FRAME_RECALL, relay->id, NULL);
    relay_set_hand(cluster, relay, HAND_SENT);
}

// `peer` is NULL for this node.
static void route_to(struct cluster *cluster, struct relay *relay, struct peer *peer,
                     uint64_t fence)
{
    if (relay->place == RELAY_STRANDED)
        relay_refuse_line(cluster, relay);
    else if (relay->place == RELAY_AWAY && relay->peer != peer)
        recall(cluster, relay);
    else if (peer)
        relay_forward(cluster, relay, peer, fence);
    else
        route_home(cluster, relay);
}

// NULL when the connection has gone or Redis has; the line is then routed again as things stand.
static struct relay *asker_of(struct cluster *cluster, uint64_t id, const redisReply *reply)
{
    struct relay *relay = relays_find(cluster, id);
    if (!relay || relay->hand != HAND_ASKING)
        return NULL;
    if (reply && relay->connection->phase == CONNECTION_OPEN)
        return relay;
    relay_set_hand(cluster, relay, HAND_DUE);
    return NULL;
}

static void on_claimed(void *context, uint64_t id, const redisReply *reply)
{
    struct cluster *cluster = context;
    const char *owner = redis_text(redis_item(reply, 0));
    const char *digits = redis_text(redis_item(reply, 1));
    const char *address = redis_text(redis_item(reply, 2));
    const char *key = redis_text(redis_item(reply, 3));
    struct relay *relay = asker_of(cluster, id, reply);
    if (!relay)
        return;

    uint64_t fence = digits ? (uint64_t)ascii_read_number(&digits) : 0;
    if (fence && key && owner && strcmp(owner, cluster->node.text) == 0) {
        leases_hold(cluster, key, fence);
        route_to(cluster, relay, NULL, 0);
    } else if (fence && address && *address) {
        route_to(cluster, relay, peers_find(cluster, address), fence);
    } else {
        relay_refuse_line(cluster, relay);
    }
}

static void on_located(void *context, uint64_t id, const redisReply *reply)
{
    struct cluster *cluster = context;
    struct relay *relay = asker_of(cluster, id, reply);
    if (!relay)
        return;
    const char *address = redis_text(reply);
    bool is_elsewhere =
        address && *address && strncmp(address, cluster->node.text, NODE_ID_LENGTH) != 0;
    route_to(cluster, relay, is_elsewhere ? peers_find(cluster, address) : NULL, 0);
}

static void route_join(struct cluster *cluster, struct relay *relay, const char *room)
{
    char *key = label_key(room);
    if (cluster->phase == CLUSTER_UP) {
        relay_set_hand(cluster, relay, HAND_ASKING);
        leases_claim(cluster, key, on_claimed, relay->id);
    } else if (leases_own(cluster, key, 0)) {
        route_to(cluster, relay, NULL, 0);
    } else {
        relay_refuse_line(cluster, relay);
    }
    free(key);
}

// Only from the lobby, since the session here would have to leave its room to go and ask.
static bool seeks_far_session(struct cluster *cluster, const struct link *link,
                              const struct request *request, char token[TOKEN_MAX_LENGTH + 1])
{
    if (!is(request, REQUEST_RESUME) || !link->session || hub_is_awaited(link))
        return false;
    snprintf(token, TOKEN_MAX_LENGTH + 1, "%s", ascii_skip_space(request->as.resume.token));
    ascii_fold(token);
    return strspn(token, "0123456789abcdef") == TOKEN_MAX_LENGTH &&
           !hub_claim_token(cluster->hub, token, NULL);
}

// They may leave, and are told that the server is there; the rest has to wait for the room.
static void route_stranded(struct cluster *cluster, struct relay *relay,
                           const struct request *request)
{
    if (is(request, REQUEST_QUIT)) {
        relay_fall_back(cluster, relay);
        route_home(cluster, relay);
    } else if (is(request, REQUEST_LEAVE) || is(request, REQUEST_PING)) {
        struct link *link = &relay->connection->link;
        struct response reply = {.type = is(request, REQUEST_PING) ? RESPONSE_PONG : RESPONSE_ROOM,
                                 .id = request->id};
        messages_send(cluster->net, &link, 1, &reply, DELIVERY_REPLY);
        if (is(request, REQUEST_LEAVE))
            relay_fall_back(cluster, relay);
        relay_finish_line(cluster, relay);
    } else {
        relay_refuse_line(cluster, relay);
    }
}

// The daily puzzle's secret comes from Redis, and a room that may have been lost must not be
// played.
static bool must_wait(const struct cluster *cluster, const struct link *link,
                      const struct request *request, bool needs_redis)
{
    bool is_daily = (is(request, REQUEST_NEW) && request->as.new_game.daily) ||
                    (is(request, REQUEST_TOP) && request->as.top.daily);
    return cluster->phase == CLUSTER_SETTLING &&
           (needs_redis || (is_daily && !cluster->has_been_up) ||
            (cluster->is_in_doubt && hub_is_awaited(link)));
}

bool routing_take(void *context, struct connection *connection, const char *line, size_t length,
                  const struct request *request)
{
    struct cluster *cluster = context;
    cluster_check_pause(cluster);
    struct relay *relay = connection->router_state;
    if (relay && relay->is_routed_home) {
        relay_finish_line(cluster, relay);
        return false;
    }

    char token[TOKEN_MAX_LENGTH + 1];
    const char *room = is(request, REQUEST_JOIN) ? request->as.join.room : NULL;
    bool is_far = seeks_far_session(cluster, &connection->link, request, token);
    // A session that left now would miss its `saved`.
    bool waits = must_wait(cluster, &connection->link, request, room || is_far) ||
                 ((room || is_far) && hub_awaits_store(cluster->hub, &connection->link));
    if (!relay && !room && !is_far && !waits)
        return false;

    relay = relay_of(cluster, connection);
    relay->line.length = 0;
    buffer_add(&relay->line, line, length);
    if (relay->place == RELAY_STRANDED) {
        route_stranded(cluster, relay, request);
    } else if (waits) {
        relay_set_hand(cluster, relay, HAND_WAITING);
    } else if (++relay->routings > MAX_ROUTINGS || (is_far && cluster->phase != CLUSTER_UP)) {
        relay_refuse_line(cluster, relay);
    } else if (room) {
        route_join(cluster, relay, room);
    } else if (is_far) {
        relay_set_hand(cluster, relay, HAND_ASKING);
        leases_locate_session(cluster, token, on_located, relay->id);
    } else {
        route_to(cluster, relay, relay->peer, 0);
    }
    return true;
}

bool routing_take_due(struct cluster *cluster)
{
    struct relay *relay = TAILQ_FIRST(&cluster->due_relays);
    if (!relay)
        return false;
    if (relay->connection->phase != CONNECTION_OPEN) {
        relay_finish_line(cluster, relay);
        return true;
    }
    struct buffer line = relay->line;
    relay->line = (struct buffer){0};
    relay_set_hand(cluster, relay, HAND_WAITING);
    cluster->net->request_at = clock_now();
    messages_receive(relay->connection, buffer_text(&line), line.length);
    buffer_free(&line);
    return true;
}
