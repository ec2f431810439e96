// Usage: store-bench FILE. Fills a new database with ranked 4 by 4 solves, through the server's own
// writes, and times its questions at a hundred thousand results and at a million.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <uv.h>

#include "common/rng.h"
#include "server/store/reads.h"
#include "server/store/schema.h"
#include "server/store/writes.h"

enum {
    GROUP = 500,
    MOVES = 100,
    // So that the players grow with the results, as they would.
    RESULTS_A_PLAYER = 50,
    ASKS = 3000,
    GOAL_RESULTS_A_SECOND = 5000,
};

static struct rng rng;
static int saved;

static double seconds_now(void)
{
    return (double)uv_hrtime() / 1e9;
}

// One result in ten is player 0's, and one in five is on the same chosen seed.
static void invent(struct result *result, struct board *start, struct timed_move *record)
{
    saved++;
    *result = (struct result){.name = "player",
                              .deal = {4, 4, 0, "popular"},
                              .start = start,
                              .history = record,
                              .moves = 50 + rng_below(&rng, MOVES - 50),
                              .elapsed_ms = 5000 + rng_below(&rng, 100000),
                              .is_averaged = true,
                              .size_rank = RANK_BY_BOTH,
                              .seed_rank = RANK_BY_BOTH};
    result->total_ms = result->elapsed_ms + rng_below(&rng, 5000);
    uint64_t player = saved % 10 ? (uint64_t)rng_below(&rng, 1000 + saved / RESULTS_A_PLAYER) : 0;
    snprintf(result->player.text, sizeof result->player.text, "%032llx",
             (unsigned long long)(player ? rng_hash(&player, sizeof player) : 0));
    snprintf(result->id.text, sizeof result->id.text, "%08x%010llx", (unsigned)saved / 5000,
             (unsigned long long)(rng_next(&rng) >> 24));
    if (saved % 5 == 1) {
        result->is_averaged = false;
        result->size_rank = RANK_NONE;
    } else {
        snprintf(result->deal.seed, sizeof result->deal.seed, "%08x", (unsigned)rng_next(&rng));
    }
}

// Returns the results a second over the last tenth.
static double fill(struct database *database, int total)
{
    static struct store_task tasks[GROUP];
    struct timed_move record[MOVES];
    for (unsigned i = 0; i < MOVES; i++)
        record[i] = (struct timed_move){.direction = i % 4, .ms = i * 200};
    struct board *start = board_solved(4, 4);

    double tail_began = 0;
    while (saved < total) {
        if (saved == total - total / 10)
            tail_began = seconds_now();
        struct task_queue group = STAILQ_HEAD_INITIALIZER(group);
        for (int i = 0; i < GROUP; i++) {
            invent(&tasks[i].as.save.result, start, record);
            STAILQ_INSERT_TAIL(&group, &tasks[i], in_runner);
        }
        if (!writes_save(database, &group)) {
            fprintf(stderr, "store-bench: %s\n", database->error);
            exit(EXIT_FAILURE);
        }
    }
    free(start);
    return total / 10.0 / (seconds_now() - tail_began);
}

struct question {
    const char *title;
    enum store_task_kind kind;
    const char *seed;
};

static const struct question questions[] = {
    {"top of a size", STORE_TOP, ""},
    {"top of a seed", STORE_TOP, "popular"},
    {"stats", STORE_STATS, ""},
};

static double microseconds_to_answer(struct database *database, const struct question *question)
{
    clock_t began = clock();
    for (int i = 0; i < ASKS; i++) {
        struct store_task task = {.kind = question->kind};
        struct top_task *top = &task.as.top;
        if (task.kind == STORE_TOP) {
            *top = (struct top_task){.deal = {4, 4}, .limit = 10};
            snprintf(top->deal.seed, sizeof top->deal.seed, "%s", question->seed);
        } else {
            task.as.stats.size = (struct shape){4, 4};
        }
        // A place takes time in proportion to itself, so someone who has none asks for `top`.
        memset(task.asker.text, task.kind == STORE_TOP ? 'f' : '0', DIGEST_LENGTH);
        while (!reads_answer(database, &task))
            continue;
        if ((task.kind == STORE_TOP ? top->entries : task.as.stats.stats.recent).count < 10)
            abort();
        arena_free(&task.arena);
    }
    return (double)(clock() - began) * 1e6 / CLOCKS_PER_SEC / ASKS;
}

int main(int argc, char **argv)
{
    struct database database = {0};
    char secret[DAILY_SECRET_BYTES];
    if (argc != 2 || !database_open(&database, argv[1], 0) ||
        !schema_prepare(&database, 10240, secret)) {
        fprintf(stderr, "Usage: store-bench FILE. %s\n", database.error);
        return 2;
    }
    double before[COUNT_OF(questions)];
    fill(&database, 100000);
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        before[i] = microseconds_to_answer(&database, &questions[i]);

    double rate = fill(&database, 1000000);
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        double after = microseconds_to_answer(&database, &questions[i]);
        printf("%s: %.0f us at 100,000 results, %.0f us at a million: %.2f times (goal 2): %s\n",
               questions[i].title, before[i], after, after / before[i],
               after <= 2 * before[i] ? "met" : "MISSED");
    }
    printf("durable writes near a million results, %d a commit: %.0f a second (goal %d): %s\n",
           GROUP, rate, GOAL_RESULTS_A_SECOND, rate >= GOAL_RESULTS_A_SECOND ? "met" : "MISSED");
    database_close(&database);
    return 0;
}
