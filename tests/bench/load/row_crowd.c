// Races in rooms of 8 beside idle players, on two servers: one has a tenth of the other's crowd.
#include <inttypes.h>
#include <stdio.h>

#include "tests/bench/load/rows.h"

enum {
    RACERS = 4000,
    IDLERS = 10000,
    ROOM_SIZE = 8,
    MOVES_A_SECOND = 5,
    ROUNDS = 7,
    ROUND_MS = 1500,
    LAST_PROGRESS_MS = 150,
};

struct venue {
    struct server server;
    int64_t bytes_when_empty;
    struct crowd *idlers;
    struct crowd *racers;
    struct rounds rounds;
    struct series rates; // moves sent a second
    int64_t lost;
};

// Neighbours go to different rooms, so that a room's moves are spread over time.
static void start_races(struct crowd *racers)
{
    int rooms = racers->count / ROOM_SIZE;
    crowd_expect(racers, "{\"type\":\"room\",\"id\"");
    for (int i = 0; i < racers->count; i++) {
        char join[128];
        snprintf(join, sizeof join, "{\"type\":\"join\",\"room\":\"race-%d\",\"id\":1}\n%s",
                 i % rooms, i < rooms ? "{\"type\":\"setup\",\"countdown_ms\":0}\n" : "");
        player_ask(&racers->players[i], join, 1);
        if ((i + 1) % rooms == 0)
            crowd_await(racers);
    }
    crowd_exchange(racers, (struct exchange){"{\"type\":\"ready\"}\n", "{\"type\":\"go\""});
}

static void open_venue(struct venue *venue, int divisor)
{
    *venue = (struct venue){.server = server_start(&ours, "")};
    crowd_destroy(crowd_create(&venue->server, 1, ours.deal));
    venue->bytes_when_empty = server_memory_bytes(&venue->server);
    venue->idlers = crowd_create(&venue->server, IDLERS / divisor, ours.deal);
    venue->racers = crowd_create(&venue->server, RACERS / divisor, ours.deal);
    start_races(venue->racers);
}

static void play_round(struct venue *venue)
{
    struct crowd *racers = venue->racers;
    struct pace pace = {racers, racers->count * MOVES_A_SECOND, player_move_once};
    crowd_expect(racers, ours.move_reply);
    int64_t before = server_cpu_ns(&venue->server);
    double seconds = paces_run(&pace, 1, ROUND_MS);
    series_add(&venue->rates, (double)racers->asked / seconds);
    venue->lost += crowd_drain(racers) + pace.skipped;
    crowds_idle(LAST_PROGRESS_MS);
    double cpu_us = (double)(server_cpu_ns(&venue->server) - before) / 1000;
    rounds_add(&venue->rounds, cpu_us / (double)racers->asked, &racers->latencies_us);
}

// Returns the memory for each player, in KB.
static double close_venue(struct venue *venue)
{
    int players = venue->idlers->count + venue->racers->count;
    venue->rounds.memory_bytes = (double)server_memory_bytes(&venue->server);
    crowd_exchange(venue->idlers, (struct exchange){"{\"type\":\"state\"}\n", ours.move_reply});
    crowd_destroy(venue->idlers);
    crowd_destroy(venue->racers);
    server_stop(&venue->server);
    return (venue->rounds.memory_bytes - (double)venue->bytes_when_empty) / players / 1000;
}

void row_crowd(void)
{
    struct venue full;
    struct venue tenth;
    open_venue(&full, 1);
    open_venue(&tenth, 10);
    crowds_idle(500);
    for (int round = 0; round < ROUNDS; round++) {
        play_round(&full);
        play_round(&tenth);
    }
    double full_kb = close_venue(&full);
    double tenth_kb = close_venue(&tenth);
    struct figures many = report_rounds("crowd", ours.name, &full.rounds);
    struct figures few = report_rounds("crowd", "at a tenth", &tenth.rounds);

    // A generator that falls behind has not offered the load.
    double rate = series_percentile(&full.rates, 0.5);
    bool kept_pace = rate >= 0.98 * RACERS * MOVES_A_SECOND;
    series_free(&full.rates);
    series_free(&tenth.rates);
    int64_t lost = full.lost + tenth.lost;
    report_goal("`crowd`: 4,000 racers in rooms of 8, each moving 5 times a second, beside 10,000 "
                "idle players",
                "p99 reply under 10 ms, nothing lost",
                many.p99_us < 10000 && lost == 0 && kept_pace,
                "%.2f ms at %.0f moves a second; %" PRId64 " lost", many.p99_us / 1000, rate, lost);
    report_goal("", "CPU a move within 1.5 times that at a tenth of the crowd",
                many.cpu_us <= 1.5 * few.cpu_us, "%.1f us with its `progress`; %.2f times %.1f",
                many.cpu_us, many.cpu_us / few.cpu_us, few.cpu_us);
    report_goal("", "memory a player, likewise", full_kb <= 1.5 * tenth_kb,
                "%.2f KB; %.2f times %.2f", full_kb, full_kb / tenth_kb, tenth_kb);
}
