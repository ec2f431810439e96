// One line of chat to a room of watchers, and the same bytes to a Redis channel.
#include "tests/bench/load/rows.h"

enum {
    RECEIVERS = 1000,
    // A room takes 100 lines at once, and then 10 a second.
    ROUNDS = 15,
    EVENTS = 6,
    ROOM_NEWS_MS = 2200, // a large room tells of its arrivals this late
};

#define SAID "{\"type\":\"said\""

static const struct exchange watch = {
    "{\"type\":\"join\",\"room\":\"stage\",\"watch\":true,\"id\":1}\n",
    "{\"type\":\"room\",\"id\""};
static const struct exchange subscribe = {"SUBSCRIBE stage\r\n", ":1"};
static const char say[] = "{\"type\":\"say\",\"text\":\"good luck\"}\n";
static const char publish[] =
    "PUBLISH stage '" SAID ",\"player\":\"guest-100\",\"text\":\"good luck\"}'\r\n";

static void play_round(struct crowd *receivers, struct player *speaker, const char *request,
                       struct rounds *rounds)
{
    crowd_expect(receivers, SAID);
    int64_t before = server_cpu_ns(receivers->server);
    for (int event = 0; event < EVENTS; event++) {
        for (int i = 0; i < receivers->count; i++)
            player_ask(&receivers->players[i], "", 1);
        player_ask(speaker, request, 0);
        crowd_await(receivers);
    }
    double cpu_us = (double)(server_cpu_ns(receivers->server) - before) / 1000 / EVENTS;
    rounds_add(rounds, cpu_us, &receivers->latencies_us);
    rounds->memory_bytes = (double)server_memory_bytes(receivers->server);
}

void row_broadcast(void)
{
    struct server server = server_start(&ours, "");
    struct server redis = server_start(&redis_peer, "");
    struct crowd *watchers = crowd_create(&server, RECEIVERS, watch);
    struct crowd *subscribers = crowd_create(&redis, RECEIVERS, subscribe);
    struct crowd *publisher = crowd_create(&redis, 1, (struct exchange){"PING\r\n", "+PONG"});
    crowds_idle(ROOM_NEWS_MS);

    struct rounds our_rounds = {0};
    struct rounds redis_rounds = {0};
    for (int round = 0; round < ROUNDS; round++) {
        play_round(watchers, &watchers->players[round], say, &our_rounds);
        play_round(subscribers, publisher->players, publish, &redis_rounds);
    }
    double our_us = report_rounds("broadcast", ours.name, &our_rounds).cpu_us;
    double redis_us = report_rounds("broadcast", redis_peer.name, &redis_rounds).cpu_us;
    report_goal("`broadcast`: one event to 1,000 receivers", "CPU no more than Redis PUBLISH",
                our_us <= redis_us, "%.2f ms; %.2f times Redis's %.2f", our_us / 1000,
                our_us / redis_us, redis_us / 1000);

    crowd_destroy(watchers);
    crowd_destroy(subscribers);
    crowd_destroy(publisher);
    server_stop(&server);
    server_stop(&redis);
}
