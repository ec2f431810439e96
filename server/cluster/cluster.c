// Connects, keeps the beat, and starts afresh whenever either connection to Redis is in question.
#include <stdio.h>
#include <stdlib.h>

#include "server/cluster/leases.h"
#include "server/cluster/ledger.h"
#include "server/cluster/news.h"
#include "server/cluster/peers.h"
#include "server/cluster/routing.h"
#include "server/cluster/stays.h"

enum {
    TICK_MS = 100,
    RETRY_MS = 200,
    SILENCE_MS = LEASE_MS - BEAT_MS,
    // After Redis comes back, owners get this long to claim their rooms again before others may.
    GRACE_MS = 1000,
};

struct channel cluster_channel(const struct cluster *cluster, const char *name)
{
    struct channel channel;
    snprintf(channel.text, sizeof channel.text, PREFIX "%d:%s", cluster->url.database, name);
    return channel;
}

static void set_phase(struct cluster *cluster, enum cluster_phase phase)
{
    cluster->phase = phase;
    cluster->router.is_cut_off = phase == CLUSTER_DOWN;
    if (phase != CLUSTER_SETTLING)
        cluster->is_in_doubt = false;
    relays_wake_waiting(cluster);
}

static void disconnect(struct cluster *cluster, enum cluster_phase phase)
{
    struct redis *connections[] = {cluster->commands, cluster->inbox};
    cluster->commands = cluster->inbox = NULL;
    cluster->is_connected = false;
    cluster->due_at = clock_now() + (phase == CLUSTER_DOWN ? RETRY_MS : 0);
    set_phase(cluster, phase);
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        redis_close(connections[i]);
    peers_forget_all(cluster);
}

static void on_failure(void *context, const char *why)
{
    struct cluster *cluster = context;
    if (!cluster->has_complained)
        log_line(LOG_WARNING, "Redis at %s:%d is out of reach (%s); games on this node go on",
                 cluster->url.host, cluster->url.port, why);
    cluster->has_complained = true;
    disconnect(cluster, CLUSTER_DOWN);
}

void cluster_check_pause(struct cluster *cluster)
{
    if (clock_now() - cluster->ticked_at < SILENCE_MS || cluster->is_stopping)
        return;
    cluster->ticked_at = clock_now();
    log_line(LOG_WARNING, "this node was paused, and checks its leases before it goes on");
    cluster->is_in_doubt = true;
    disconnect(cluster, CLUSTER_SETTLING);
}

// A secret starts with the time that it was made, so the oldest node's wins, in any order.
static const char daily_script[] = "local held = redis.call('GET', KEYS[1]) "
                                   "if held and held <= ARGV[1] then return held end "
                                   "redis.call('SET', KEYS[1], ARGV[1]) "
                                   "return ARGV[1]";

static void on_daily_secret(void *context, uint64_t tag, const redisReply *reply)
{
    (void)tag;
    if (redis_text(reply))
        store_use_daily_secret(((struct cluster *)context)->store, redis_text(reply));
}

// The node's own lease goes last, so that its rooms are free by the time it is seen to be dead.
static void beat(struct cluster *cluster)
{
    cluster->beat_at = clock_now() + BEAT_MS;
    leases_renew(cluster);
    redis_send(cluster->commands, NULL, 0, "SET " PREFIX "node:%s %s PX %d", cluster->node.text,
               cluster->address.text, LEASE_MS);
    // An empty letter to ourselves shows that both connections work.
    redis_send(cluster->commands, NULL, 0, "PUBLISH %s %s",
               cluster_channel(cluster, cluster->address.text).text, "");
    redis_send(cluster->commands, on_daily_secret, 0, "EVAL %s 1 " PREFIX "daily %s", daily_script,
               cluster->runner.daily_secret);
    ledger_beat(cluster);
    peers_check(cluster);
}

// Being last in line, this reply also says that the first renewals have been answered.
static void on_settled(void *context, uint64_t tag, const redisReply *reply)
{
    (void)tag;
    struct cluster *cluster = context;
    if (!reply)
        return;
    log_line(LOG_INFO, "node %s is connected to Redis at %s:%d", cluster->node.text,
             cluster->url.host, cluster->url.port);
    cluster->is_connected = true;
    cluster->has_complained = cluster->is_in_doubt = false;
    cluster->due_at = clock_now() + GRACE_MS;
    set_phase(cluster, cluster->has_been_up ? CLUSTER_SETTLING : CLUSTER_UP);
    cluster->has_been_up = true;
    news_ask_for_races(cluster);
}

// Only now can letters reach this address, so only now is it made known.
static void on_subscribed(struct cluster *cluster)
{
    beat(cluster);
    ledger_connect(cluster);
    hub_visit_tokens(cluster->hub, leases_renote_session, cluster);
    redis_send(cluster->commands, on_settled, 0, "PING");
}

static void on_push(void *context, const redisReply *push)
{
    struct cluster *cluster = context;
    cluster_check_pause(cluster);
    const char *kind = redis_text(redis_item(push, 0));
    const char *channel = redis_text(redis_item(push, 1));
    const redisReply *body = redis_item(push, 2);
    if (!cluster->inbox || !kind || !channel || !body)
        return;

    bool is_ours = strcmp(channel, cluster_channel(cluster, cluster->address.text).text) == 0;
    if (strcmp(kind, "subscribe") == 0 && is_ours) {
        on_subscribed(cluster);
    } else if (strcmp(kind, "message") == 0 && redis_text(body)) {
        struct reader letter = {body->str, body->len};
        if (is_ours && body->len == 0)
            cluster->heard_at = clock_now();
        else if (is_ours)
            peers_read_letter(cluster, &letter);
        else
            news_read(cluster, &letter);
    }
}

static void connect_to_redis(struct cluster *cluster)
{
    uint32_t epoch = 0;
    cluster->local_host.random(cluster->local_host.context, &epoch, sizeof epoch);
    snprintf(cluster->address.text, sizeof cluster->address.text, "%s:%08x", cluster->node.text,
             epoch);
    cluster->heard_at = clock_now();

    uv_loop_t *loop = cluster->net->loop;
    cluster->commands = redis_open(loop, &cluster->url, (struct redis_owner){cluster, on_failure});
    cluster->inbox =
        redis_open(loop, &cluster->url, (struct redis_owner){cluster, on_failure, on_push});
    redis_subscribe(cluster->inbox, cluster_channel(cluster, NEWS_CHANNEL).text);
    redis_subscribe(cluster->inbox, cluster_channel(cluster, cluster->address.text).text);
}

static void on_tick(uv_timer_t *timer)
{
    struct cluster *cluster = timer->data;
    cluster_check_pause(cluster);
    int64_t now = cluster->ticked_at = clock_now();
    if (cluster->commands && now - cluster->heard_at > SILENCE_MS)
        on_failure(cluster, "it does not answer");
    if (!cluster->commands && now >= cluster->due_at)
        connect_to_redis(cluster);

    if (cluster->is_connected) {
        if (cluster->phase == CLUSTER_SETTLING && now >= cluster->due_at)
            set_phase(cluster, CLUSTER_UP);
        if (now >= cluster->beat_at)
            beat(cluster);
        ledger_tick(cluster);
    }
    relays_tend_stranded(cluster);
    relays_wake_waiting(cluster);
}

static void flush(void *context)
{
    struct cluster *cluster = context;
    while (routing_take_due(cluster) || stays_review(cluster))
        continue;
    peers_flush(cluster);
    redis_flush(cluster->commands);
    redis_flush(cluster->inbox);
}

static void leave(void *context, struct connection *connection)
{
    relay_leave(context, connection->router_state);
}

struct cluster *cluster_join(const char *url, struct net *net, struct store *store)
{
    struct cluster *cluster = memory_zeroed(sizeof *cluster);
    const char *fault = redis_url_parse(url, &cluster->url);
    if (fault) {
        fprintf(stderr,
                "slidepuzzled: the --redis URL %s. Write it as "
                "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE].\n",
                fault);
        free(cluster);
        return NULL;
    }
    cluster->net = net;
    cluster->hub = net->hub;
    cluster->store = store;
    cluster->runner = store_runner(store);
    cluster->node = node_id_take(store_path(store));
    cluster->ledger = ledger_create(cluster);
    TAILQ_INIT(&cluster->due_relays);
    TAILQ_INIT(&cluster->touched_stays);

    struct neighbours neighbours = {.context = cluster,
                                    .room_changed = leases_note_room,
                                    .race_changed = news_tell_race,
                                    .solved = news_tell_solve};
    memcpy(neighbours.token_prefix, cluster->node.text, sizeof neighbours.token_prefix);
    cluster->local_host = hub_meet_neighbours(net->hub, neighbours, stays_host(cluster));
    cluster->router = (struct request_router){cluster, routing_take, leave, flush};
    net->router = &cluster->router;

    cluster->phase = CLUSTER_SETTLING;
    cluster->ticked_at = clock_now();
    uv_timer_init(net->loop, &cluster->timer);
    cluster->timer.data = cluster;
    uv_timer_start(&cluster->timer, on_tick, 0, TICK_MS);
    return cluster;
}

// Giving the leases up is a courtesy: they would run out.
void cluster_stop(struct cluster *cluster)
{
    if (!cluster)
        return;
    cluster->is_stopping = true;
    uv_close((uv_handle_t *)&cluster->timer, NULL);
    leases_release_all(cluster);
    redis_send(cluster->commands, NULL, 0, "DEL " PREFIX "node:%s", cluster->node.text);
    redis_flush(cluster->commands);
    disconnect(cluster, CLUSTER_DOWN);
}

void cluster_destroy(struct cluster *cluster)
{
    if (!cluster)
        return;
    leases_release_all(cluster); // those of rooms that outlasted the stop
    ledger_destroy(cluster->ledger);
    node_id_release(&cluster->node);
    arena_free(&cluster->arena);
    buffer_free(&cluster->scratch);
    free(cluster->links);
    free(cluster);
}
