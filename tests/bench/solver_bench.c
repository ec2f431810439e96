// Measures the solver for docs/solver.md, in this thread's CPU time.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/ascii.h"
#include "common/deal.h"
#include "common/layout.h"
#include "common/solver/solver.h"

enum {
    MAX_INSTANCES = 1000,
    DEFAULT_BASELINE = 10,
    SPEEDUP_GOAL = 500,
    ABOUT_A_SECOND_MS = 1500,
    FILE_GOAL_MS = 2000,
    A_FEW_SECONDS_MS = 4000,
};

static const char usage[] =
    "Usage: solver_bench [--baseline N] [FILE]...\n"
    "Each FILE has boards of one size, a line each: the layout, a tab, the fewest moves known.\n"
    "Plain IDA* runs on the first N boards of a 4x4 file (10 unless given).\n";

struct instance {
    struct board *board;
    int64_t fewest;
};

struct tally {
    int count;
    int proven;
    int64_t moves;
    double ms;
    double worst_ms;
};

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static _Noreturn void fail(const char *subject, const char *reason)
{
    fprintf(stderr, "%s: %s\n", subject, reason);
    exit(2);
}

// The peer: IDA* on 4 by 4 with Manhattan distance, updated from a table, and no move undone.
struct plain_search {
    int tiles[16];
    int beside[16][DIRECTION_COUNT + 1]; // each list ends with NO_CELL
    int steps[16][16];                   // by tile and cell
};

static bool plain_descend(struct plain_search *search, int gap, int previous, int distance,
                          int moves_left)
{
    if (distance == 0)
        return true;
    for (const int *from = search->beside[gap]; *from != NO_CELL; from++) {
        if (*from == previous)
            continue;
        int tile = search->tiles[*from];
        int after = distance + search->steps[tile][gap] - search->steps[tile][*from];
        if (after >= moves_left)
            continue;
        search->tiles[gap] = tile;
        if (plain_descend(search, *from, gap, after, moves_left - 1))
            return true;
        search->tiles[*from] = tile;
    }
    return false;
}

static int plain_fewest_moves(const struct board *board)
{
    struct plain_search search = {0};
    for (int cell = 0; cell < 16; cell++) {
        search.tiles[cell] = board->tiles[cell];
        struct board shape = {.rows = 4, .cols = 4, .gap = cell};
        int count = 0;
        for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++)
            if (board_source(&shape, direction) != NO_CELL)
                search.beside[cell][count++] = board_source(&shape, direction);
        search.beside[cell][count] = NO_CELL;
        for (int home = 0; home < 15; home++)
            search.steps[home + 1][cell] = abs(home / 4 - cell / 4) + abs(home % 4 - cell % 4);
    }
    int moves = board_distance(board);
    while (!plain_descend(&search, board->gap, NO_CELL, board_distance(board), moves))
        moves += 2;
    return moves;
}

static void measure(struct tally *tally, const struct board *board, enum solver_effort effort,
                    const uint8_t *tables)
{
    double start = cpu_ms();
    struct solution solution = solver_solve(board, effort, tables, (struct solver_watch){0});
    double ms = cpu_ms() - start;
    tally->count++;
    tally->proven += solution.is_optimal;
    tally->moves += (int64_t)solution.path.length;
    tally->ms += ms;
    tally->worst_ms = ms > tally->worst_ms ? ms : tally->worst_ms;
    path_free(&solution.path);
}

static double mean_moves(const struct tally *tally)
{
    return (double)tally->moves / tally->count;
}

static void print_tally(const char *label, const struct board *board, const struct tally *tally)
{
    printf("%-5s %dx%d: %d boards, %d proven, mean %.1f moves, mean %.1f ms, worst %.0f ms\n",
           label, board->cols, board->rows, tally->count, tally->proven, mean_moves(tally),
           tally->ms / tally->count, tally->worst_ms);
}

static const char *verdict(bool is_met)
{
    return is_met ? "met   " : "MISSED";
}

static void compare_with_plain(const struct instance *instances, int count, const uint8_t *tables)
{
    struct tally tally = {0};
    for (int i = 0; i < count; i++)
        measure(&tally, instances[i].board, SOLVER_BEST, tables);
    double start = cpu_ms();
    for (int i = 0; i < count; i++)
        if (plain_fewest_moves(instances[i].board) != instances[i].fewest)
            fail("plain IDA*", "it disagrees with the file's fewest moves");
    double plain_ms = cpu_ms() - start;
    printf("  %s %d times faster than plain IDA*: %.0f times on the first %d (%.0f ms, %.0f ms)\n",
           verdict(plain_ms >= SPEEDUP_GOAL * tally.ms), SPEEDUP_GOAL, plain_ms / tally.ms, count,
           tally.ms, plain_ms);
}

static void bench_instances(const struct instance *instances, int count, int64_t baseline,
                            const uint8_t *tables)
{
    const struct board *first = instances[0].board;
    struct tally quick = {0};
    struct tally best = {0};
    int64_t fewest = 0;
    for (int i = 0; i < count; i++) {
        measure(&quick, instances[i].board, SOLVER_QUICK, tables);
        measure(&best, instances[i].board, SOLVER_BEST, tables);
        fewest += instances[i].fewest;
    }
    print_tally("quick", first, &quick);
    print_tally("best", first, &best);

    if (first->rows != 4 || first->cols != 4) {
        double excess = 100.0 * (double)(best.moves - fewest) / (double)fewest;
        int goal = first->rows == 6 ? 5 : 8;
        printf("  %s within %d%% of the file's lengths in 2 s: %.1f%% over\n",
               verdict(excess <= goal && best.ms / count <= FILE_GOAL_MS), goal, excess);
        return;
    }
    printf("  %s all optimal: %lld moves, of %lld\n",
           verdict(best.proven == count && best.moves == fewest), (long long)best.moves,
           (long long)fewest);
    if (baseline > 0)
        compare_with_plain(instances, baseline < count ? (int)baseline : count, tables);
}

static struct instance parse_instance(const char *name, char *line)
{
    struct instance instance = {0};
    char *tab = strrchr(line, '\t');
    if (!tab || !ascii_parse_number(tab + 1, &instance.fewest))
        fail(name, "a line must end with a tab and the fewest moves");
    *tab = '\0';
    struct problem problem;
    instance.board = layout_parse(line, (struct shape){0}, &problem);
    if (!instance.board)
        fail(name, problem.message);
    return instance;
}

static void bench_file(const char *name, int64_t baseline, const uint8_t *tables)
{
    static struct instance instances[MAX_INSTANCES];
    int count = 0;
    FILE *file = fopen(name, "r");
    if (!file)
        fail(name, "it cannot be opened");
    for (char text[8192]; fgets(text, sizeof text, file);) {
        char *line = ascii_trim(text);
        if (*line == '#' || *line == '\0')
            continue;
        if (count == MAX_INSTANCES)
            fail(name, "it has more than 1,000 boards");
        instances[count] = parse_instance(name, line);
        const struct board *board = instances[count++].board;
        if (board->rows != instances[0].board->rows || board->cols != instances[0].board->cols)
            fail(name, "its boards differ in size");
    }
    fclose(file);
    if (count == 0)
        fail(name, "it has no boards");

    bench_instances(instances, count, baseline, tables);
    for (int i = 0; i < count; i++)
        free(instances[i].board);
}

// `goal_moves` is 0 where there is no goal.
static void bench_random(int side, int count, int goal_moves, int goal_ms)
{
    struct tally quick = {0};
    struct tally best = {0};
    for (int i = 0; i < count; i++) {
        struct deal deal = {.rows = side, .cols = side};
        snprintf(deal.seed, sizeof deal.seed, "bench %d", i);
        struct board *board = deal_board(&deal);
        measure(&quick, board, SOLVER_QUICK, NULL);
        measure(&best, board, SOLVER_BEST, NULL);
        if (i == count - 1) {
            print_tally("quick", board, &quick);
            print_tally("best", board, &best);
        }
        free(board);
    }
    if (goal_moves > 0)
        printf("  %s mean under %d moves and %d ms\n",
               verdict(mean_moves(&best) < goal_moves && best.ms / count <= goal_ms), goal_moves,
               goal_ms);
}

static bool stop_at_once(void *context)
{
    (void)context;
    return true;
}

static void bench_hardest(const uint8_t *tables)
{
    struct problem problem;
    struct board *board =
        layout_parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", (struct shape){0}, &problem);
    double start = cpu_ms();
    struct path path =
        solver_solve(board, SOLVER_BEST, tables, (struct solver_watch){stop_at_once}).path;
    double ms = cpu_ms() - start;
    printf("a 4x4 of 80 moves, stopped at once\n  %s at most 88 in 100 ms: %zu in %.0f ms\n",
           verdict(path.length <= 88 && ms <= 100), path.length, ms);
    path_free(&path);
    struct tally best = {0};
    measure(&best, board, SOLVER_BEST, tables);
    print_tally("best", board, &best);
    free(board);
}

int main(int argc, char **argv)
{
    int64_t baseline = DEFAULT_BASELINE;
    int first_file = argc > 2 && strcmp(argv[1], "--baseline") == 0 ? 3 : 1;
    if ((first_file == 3 && !ascii_parse_number(argv[2], &baseline)) ||
        (first_file < argc && argv[first_file][0] == '-')) {
        fputs(usage, stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);

    uint8_t *tables = memory_zeroed(solver_tables_size());
    double start = cpu_ms();
    solver_tables_build(tables, (struct solver_watch){0});
    printf("tables: %zu bytes in %.0f ms\n", solver_tables_size(), cpu_ms() - start);
    for (int i = first_file; i < argc; i++)
        bench_file(argv[i], baseline, tables);
    bench_hardest(tables);
    free(tables);

    bench_random(7, 10, 400, ABOUT_A_SECOND_MS);
    bench_random(10, 10, 1250, ABOUT_A_SECOND_MS);
    bench_random(20, 3, 14203, A_FEW_SECONDS_MS);
    bench_random(32, 2, 0, 0);
    return 0;
}
