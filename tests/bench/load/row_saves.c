// Whole games on their way to the disk, while other players time their moves.
#include <stdio.h>
#include <stdlib.h>

#include "common/deal.h"
#include "common/solver/solver.h"
#include "tests/bench/load/rows.h"

enum {
    MOVERS = 50,
    MOVES_A_SECOND = 2000,
    SOLVERS = 50,
    OFFERED_A_SECOND = 6000,
    GOAL_A_SECOND = 5000,
    ROUNDS = 7,
    ROUND_MS = 1500,
    // So that each result is a player's first on its seed, and enters a leaderboard.
    GAMES = ROUNDS * ROUND_MS * (OFFERED_A_SECOND / SOLVERS) / 1000,
};

#define DEAL "{\"type\":\"new\",\"seed\":\"%d\"}\n"

struct games {
    struct buffer requests[GAMES]; // each solves one board and deals the next
    int played[SOLVERS];
};

static bool never_stop(void *context)
{
    (void)context;
    return false;
}

static void write_game(int number, struct buffer *out)
{
    struct deal deal = {.rows = 4, .cols = 4};
    snprintf(deal.seed, sizeof deal.seed, "%d", number);
    struct board *board = deal_board(&deal);
    struct solution solution =
        solver_solve(board, SOLVER_PLAIN, NULL, (struct solver_watch){never_stop});
    buffer_add_text(out, "{\"type\":\"move\",\"path\":\"");
    path_format(&solution.path, out);
    buffer_printf(out, "\"}\n" DEAL, (number + 1) % GAMES);
    path_free(&solution.path);
    free(board);
}

static void play_game(struct player *player)
{
    struct games *games = player->crowd->context;
    int number = games->played[player - player->crowd->players]++ % GAMES;
    player_ask(player, buffer_text(&games->requests[number]), 1);
}

static struct crowd *seat_solvers(const struct server *server, struct games *games)
{
    // The first 4x4 solve has the server build its tables, once for good. That is waited for here.
    crowd_destroy(
        crowd_create(server, 1,
                     (struct exchange){"{\"type\":\"new\",\"easy\":true}\n{\"type\":\"solve\"}\n",
                                       "{\"type\":\"solution\""}));

    char greeting[128];
    snprintf(greeting, sizeof greeting, "{\"type\":\"hello\",\"lobby\":false}\n" DEAL, 0);
    struct crowd *solvers =
        crowd_create(server, SOLVERS, (struct exchange){greeting, ours.deal.reply});
    solvers->context = games;
    return solvers;
}

static void play_idle_round(struct crowd *movers, struct rounds *moves)
{
    crowd_exchange(movers, ours.deal);
    crowd_expect(movers, ours.move_reply);
    int64_t before = server_cpu_ns(movers->server);
    paces_run(&(struct pace){movers, MOVES_A_SECOND, player_move_once}, 1, ROUND_MS);
    crowd_await(movers);
    double cpu_us = (double)(server_cpu_ns(movers->server) - before) / 1000;
    rounds_add(moves, cpu_us / (double)movers->asked, &movers->latencies_us);
}

// Returns the results saved a second. The time runs until the last of them is durable.
static double play_busy_round(struct crowd *movers, struct crowd *solvers, struct rounds *moves,
                              struct rounds *saves)
{
    crowd_exchange(movers, ours.deal);
    crowd_expect(movers, ours.move_reply);
    crowd_expect(solvers, "{\"type\":\"saved\"");
    struct pace paces[] = {{movers, MOVES_A_SECOND, player_move_once},
                           {solvers, OFFERED_A_SECOND, play_game}};
    int64_t before = server_cpu_ns(movers->server);
    int64_t start = now_ns();
    paces_run(paces, COUNT_OF(paces), ROUND_MS);
    crowd_await(solvers);
    double seconds = (double)(now_ns() - start) / SECOND_NS;
    crowd_await(movers);

    double cpu_us = (double)(server_cpu_ns(movers->server) - before) / 1000;
    rounds_add(moves, 0, &movers->latencies_us);
    rounds_add(saves, cpu_us / (double)solvers->answered, &solvers->latencies_us);
    return (double)solvers->answered / seconds;
}

static void report(double rate, struct figures idle, struct figures busy)
{
    report_goal("`saves`: 4x4 solves, offered at 6,000 a second", "5,000 a second `saved`",
                rate >= GOAL_A_SECOND, "%.0f a second", rate);
    report_goal("", "50 others' moves: p50 within 1.5 times an idle store's, p99 under 10 ms",
                busy.p50_us <= 1.5 * idle.p50_us && busy.p99_us < 10000,
                "p50 %.0f us, %.2f times %.0f; p99 %.2f ms, against %.2f", busy.p50_us,
                busy.p50_us / idle.p50_us, idle.p50_us, busy.p99_us / 1000, idle.p99_us / 1000);
}

void row_saves(void)
{
    static struct games games;
    for (int i = 0; i < GAMES; i++)
        write_game(i, &games.requests[i]);
    struct server server = server_start(&ours, "");
    struct crowd *solvers = seat_solvers(&server, &games);
    struct crowd *movers = crowd_create(&server, MOVERS, ours.deal);

    struct rounds idle = {0};
    struct rounds busy = {0};
    struct rounds saves = {0};
    struct series rates = {0};
    for (int round = 0; round < ROUNDS; round++) {
        play_idle_round(movers, &idle);
        series_add(&rates, play_busy_round(movers, solvers, &busy, &saves));
    }
    saves.memory_bytes = (double)server_memory_bytes(&server);
    report_rounds("saves", "until `saved`", &saves);
    struct figures when_idle = report_rounds("saves", "a move, store idle", &idle);
    struct figures when_busy = report_rounds("saves", "a move, store busy", &busy);
    report(series_percentile(&rates, 0.5), when_idle, when_busy);

    series_free(&rates);
    for (int i = 0; i < GAMES; i++)
        buffer_free(&games.requests[i]);
    memset(games.played, 0, sizeof games.played);
    crowd_destroy(movers);
    crowd_destroy(solvers);
    server_stop(&server);
}
