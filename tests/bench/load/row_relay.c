// Two nodes on one Redis. Every room is the owner's; its racers connect there, or to the other
// node.
#include <stdio.h>
#include <stdlib.h>

#include "tests/bench/load/rows.h"

enum {
    RACERS = 1000,
    ROOM_SIZE = 8,
    MOVES_A_SECOND = 5,
    // Each duel's moves are over 100 ms apart, so that its `progress` is never held back.
    DUELS = 40,
    DUEL_MOVES_A_SECOND = 250,
    RACE_MOVES = 40,
    ROUNDS = 7,
    ROUND_MS = 1500,
};

enum {
    OWNER,
    OTHER,
    REDIS,
    SERVER_COUNT
};
static struct server servers[SERVER_COUNT];

#define ROOM_REPLY "{\"type\":\"room\",\"id\""

static void join_rooms(struct crowd *crowd, const char *name, int rooms, bool as_hosts)
{
    crowd_expect(crowd, ROOM_REPLY);
    for (int i = 0; i < crowd->count; i++) {
        char join[160];
        snprintf(join, sizeof join,
                 "{\"type\":\"join\",\"room\":\"%s-%d\",\"watch\":%s,\"id\":1}\n%s", name,
                 i % rooms, as_hosts ? "true" : "false",
                 as_hosts ? "{\"type\":\"setup\",\"countdown_ms\":0}\n" : "");
        player_ask(&crowd->players[i], join, 1);
    }
    crowd_await(crowd);
}

// Hosts on the owner make the rooms, start the races, and leave.
static void start_races(const char *name, int rooms, struct crowd **crowds, size_t count)
{
    struct crowd *hosts = crowd_create(&servers[OWNER], rooms, ours.deal);
    join_rooms(hosts, name, rooms, true);
    for (size_t i = 0; i < count; i++)
        join_rooms(crowds[i], name, rooms, false);
    for (size_t i = 0; i < count; i++) {
        crowd_expect(crowds[i], "{\"type\":\"go\"");
        for (int player = 0; player < crowds[i]->count; player++)
            player_ask(&crowds[i]->players[player], "", 1);
    }
    crowd_exchange(hosts, (struct exchange){"{\"type\":\"start\"}\n{\"type\":\"leave\",\"id\":1}\n",
                                            ROOM_REPLY});
    crowd_destroy(hosts);
    for (size_t i = 0; i < count; i++)
        crowd_await(crowds[i]);
}

struct side {
    const char *name;
    struct crowd *racers;
    struct crowd *movers;
    struct crowd *rivals;
    struct rounds moves;
    struct rounds duels;
    struct series cpu_us[SERVER_COUNT];
};

static void open_side(struct side *side, const char *name, const struct server *door)
{
    *side = (struct side){.name = name,
                          .racers = crowd_create(door, RACERS, ours.deal),
                          .movers = crowd_create(door, DUELS, ours.deal),
                          .rivals = crowd_create(door, DUELS, ours.deal)};
    side->movers->context = side->rivals;
    char duels[32];
    snprintf(duels, sizeof duels, "%s-duel", name);
    start_races(name, RACERS / ROOM_SIZE, &side->racers, 1);
    start_races(duels, DUELS, (struct crowd *[]){side->movers, side->rivals}, 2);
}

static void race_round(struct side *side)
{
    int64_t before[SERVER_COUNT];
    for (int i = 0; i < SERVER_COUNT; i++)
        before[i] = server_cpu_ns(&servers[i]);
    crowd_expect(side->racers, ours.move_reply);
    paces_run(&(struct pace){side->racers, RACERS * MOVES_A_SECOND, player_move_once}, 1, ROUND_MS);
    crowd_await(side->racers);
    crowds_idle(150);

    double total_us = 0;
    for (int i = 0; i < SERVER_COUNT; i++) {
        double us =
            (double)(server_cpu_ns(&servers[i]) - before[i]) / 1000 / (double)side->racers->asked;
        series_add(&side->cpu_us[i], us);
        total_us += us;
    }
    rounds_add(&side->moves, total_us, &side->racers->latencies_us);
}

static void move_before_rival(struct player *mover)
{
    struct crowd *rivals = mover->crowd->context;
    struct player *rival = &rivals->players[mover - mover->crowd->players];
    if (rival->answered < rival->asked)
        return;
    player_ask(rival, "", 1);
    player_move_once(mover);
}

static void duel_round(struct side *side)
{
    crowd_expect(side->movers, ours.move_reply);
    crowd_expect(side->rivals, "{\"type\":\"progress\"");
    paces_run(&(struct pace){side->movers, DUEL_MOVES_A_SECOND, move_before_rival}, 1, ROUND_MS);
    crowd_await(side->movers);
    crowd_await(side->rivals);
    rounds_add(&side->duels, 0, &side->rivals->latencies_us);
}

static void close_side(struct side *side)
{
    crowd_destroy(side->racers);
    crowd_destroy(side->movers);
    crowd_destroy(side->rivals);
    for (int i = 0; i < SERVER_COUNT; i++)
        series_free(&side->cpu_us[i]);
}

static int64_t count_redis_commands(void)
{
    static const char label[] = "total_commands_processed:";
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    const struct sockaddr_in *address = &servers[REDIS].address;
    FILE *stream = fdopen(probe, "r+");
    if (!stream || connect(probe, (const struct sockaddr *)address, sizeof *address) != 0)
        fail("cannot ask Redis: %s", last_error());
    dprintf(probe, "INFO stats\r\n");
    char line[256] = "";
    while (strncmp(line, label, strlen(label)) != 0)
        if (!fgets(line, sizeof line, stream))
            fail("Redis did not count its commands");
    fclose(stream);
    return strtoll(line + strlen(label), NULL, 10);
}

// One race alone, so that no message is shared with another's.
static void count_one_race(void)
{
    int race_ms = RACE_MOVES * 1000 / MOVES_A_SECOND;
    int64_t before = count_redis_commands();
    crowds_idle(race_ms / 4);
    int64_t idle = 4 * (count_redis_commands() - before);

    struct crowd *racers = crowd_create(&servers[OTHER], ROOM_SIZE, ours.deal);
    before = count_redis_commands();
    start_races("alone", 1, &racers, 1);
    crowd_expect(racers, ours.move_reply);
    paces_run(&(struct pace){racers, ROOM_SIZE * MOVES_A_SECOND, player_move_once}, 1, race_ms);
    crowd_await(racers);
    crowd_exchange(racers, (struct exchange){"{\"type\":\"forfeit\"}\n", "{\"type\":\"results\""});
    crowd_exchange(racers, (struct exchange){"{\"type\":\"leave\",\"id\":1}\n", ROOM_REPLY});
    int64_t commands = count_redis_commands() - before - idle;
    crowd_destroy(racers);
    report_goal("`relay`: one race of 8 relayed players, 40 moves each", "", true,
                "%d Redis commands, or %.1f a move; an idle node makes %d a second", (int)commands,
                (double)commands / (ROOM_SIZE * RACE_MOVES), (int)(idle * 1000 / race_ms / 2));
}

static void report(struct side *local, struct side *relayed)
{
    struct figures near = report_rounds("relay", "a local move", &local->moves);
    struct figures far = report_rounds("relay", "a relayed move", &relayed->moves);
    struct figures near_rival = report_rounds("relay", "to a rival, local", &local->duels);
    struct figures far_rival = report_rounds("relay", "to a rival, relayed", &relayed->duels);
    report_goal("1,000 racers in rooms of 8, all relayed",
                "CPU a move within 3 times a local one's", far.cpu_us <= 3 * near.cpu_us,
                "%.1f us (room's node %.1f, player's %.1f, Redis %.1f); %.2f times %.1f",
                far.cpu_us, series_percentile(&relayed->cpu_us[OWNER], 0.5),
                series_percentile(&relayed->cpu_us[OTHER], 0.5),
                series_percentile(&relayed->cpu_us[REDIS], 0.5), far.cpu_us / near.cpu_us,
                near.cpu_us);
    report_goal("from a move to the rival's `progress`, both relayed", "under 1 ms added",
                far_rival.p50_us - near_rival.p50_us < 1000, "p50 %.2f ms, against %.2f",
                far_rival.p50_us / 1000, near_rival.p50_us / 1000);
}

void row_relay(void)
{
    servers[REDIS] = server_start(&redis_peer, "");
    char flags[64];
    snprintf(flags, sizeof flags, "--redis 127.0.0.1:%d", ntohs(servers[REDIS].address.sin_port));
    servers[OWNER] = server_start(&ours, flags);
    servers[OTHER] = server_start(&ours, flags);
    crowds_idle(500);
    count_one_race();

    struct side local;
    struct side relayed;
    open_side(&local, "local", &servers[OWNER]);
    open_side(&relayed, "relayed", &servers[OTHER]);
    crowds_idle(500);
    for (int round = 0; round < ROUNDS; round++) {
        race_round(&local);
        race_round(&relayed);
        duel_round(&local);
        duel_round(&relayed);
    }
    report(&local, &relayed);
    close_side(&local);
    close_side(&relayed);
    for (int i = 0; i < SERVER_COUNT; i++)
        server_stop(&servers[i]);
}
