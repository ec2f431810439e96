// Players who move again as soon as they are answered, against each server in turn.
#include "tests/bench/load/rows.h"

enum {
    PLAYERS = 50,
    ROUNDS = 15,
};

enum {
    OURS,
    FLOOR,
    REDIS,
    NODE,
    SERVERS
};

static const struct server_kind *const kinds[SERVERS] = {&ours, &floor_peer, &redis_peer,
                                                         &node_peer};

struct workload {
    const char *row;
    int depth; // moves in one write
    int moves; // a player and round: under 10,000, past which we would stop recording them
};

static void move_again(struct player *player)
{
    const struct workload *workload = player->crowd->context;
    if (player->asked < workload->moves)
        player_move(player, workload->depth);
}

// Returns the CPU time a move, in microseconds.
static double play_round(struct crowd *crowd)
{
    const struct server *server = crowd->server;
    crowd->on_answered = NULL;
    crowd_exchange(crowd, server->kind->deal);
    crowds_idle(20); // the abandoned games go to the store

    crowd_expect(crowd, server->kind->move_reply);
    crowd->on_answered = move_again;
    int64_t before = server_cpu_ns(server);
    for (int i = 0; i < crowd->count; i++)
        move_again(&crowd->players[i]);
    crowd_await(crowd);
    return (double)(server_cpu_ns(server) - before) / 1000 / (double)crowd->answered;
}

static void compare_servers(struct workload workload, double cpu_us[SERVERS])
{
    struct server servers[SERVERS];
    struct crowd *crowds[SERVERS];
    struct rounds rounds[SERVERS] = {0};
    for (int i = 0; i < SERVERS; i++) {
        servers[i] = server_start(kinds[i], "");
        crowds[i] = crowd_create(&servers[i], PLAYERS, kinds[i]->deal);
        crowds[i]->context = &workload;
        play_round(crowds[i]); // Node compiles meanwhile
    }
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < SERVERS; i++)
            rounds_add(&rounds[i], play_round(crowds[i]), &crowds[i]->latencies_us);
    for (int i = 0; i < SERVERS; i++) {
        rounds[i].memory_bytes = (double)server_memory_bytes(&servers[i]);
        cpu_us[i] = report_rounds(workload.row, kinds[i]->name, &rounds[i]).cpu_us;
        crowd_destroy(crowds[i]);
        server_stop(&servers[i]);
    }
}

void row_move(void)
{
    double us[SERVERS];
    compare_servers((struct workload){"move", .depth = 1, .moves = 400}, us);
    report_goal("`move`: a 4x4 move with a full `state`, 50 connections, one request at a time",
                "CPU within 1.25 times the floor", us[OURS] <= 1.25 * us[FLOOR],
                "%.2f us; %.2f times the floor's %.2f", us[OURS], us[OURS] / us[FLOOR], us[FLOOR]);
    report_goal("", "no more than Redis INCR", us[OURS] <= us[REDIS], "%.2f times Redis's %.2f",
                us[OURS] / us[REDIS], us[REDIS]);
}

void row_pipeline(void)
{
    double us[SERVERS];
    compare_servers((struct workload){"pipeline", .depth = 64, .moves = 64 * 50}, us);
    report_goal("`pipeline`: the same, 64 pipelined", "3 times cheaper than Node",
                3 * us[OURS] <= us[NODE], "%.2f us; %.2f times cheaper than Node's %.2f", us[OURS],
                us[NODE] / us[OURS], us[NODE]);
}
