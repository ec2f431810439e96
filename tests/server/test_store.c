// The store's leaderboards and first sights, on databases in memory.
#include <stdio.h>

#include "common/render.h"
#include "common/rng.h"
#include "server/store/reads.h"
#include "server/store/wire.h"
#include "server/store/writes.h"
#include "tests/server/store_rig.h"

static const struct deal size = {2, 2};

static void the_pace_of_a_person_ends_at_75_moves_a_second_over_ten_moves(void **state)
{
    (void)state;
    const struct {
        int64_t moves;
        int64_t elapsed_ms;
        bool is_listed;
    } cases[] = {
        {9, 0, true}, {10, 133, false}, {10, 134, true}, {75, 1000, true}, {75, 999, false}};
    for (int i = 0; i < (int)COUNT_OF(cases); i++) {
        struct result result = solve(i, NOW + i, cases[i].moves, cases[i].elapsed_ms);
        copy(&result);
        struct digest player = key(i);
        struct top_task question = {pizza, .limit = 1, .players = &player, .player_count = 1};
        assert_int_equal(top(i, question)->entries.count, 1);
        question.has_only_people = true;
        assert_int_equal(top(i, question)->entries.count, cases[i].is_listed);
    }
}

// Works out each entry of a leaderboard from the results alone, and asks for it as its player.
static void check_against_results(struct top_task question)
{
    sqlite3_stmt *rows = database_query(
        &here,
        "SELECT CAST(digest AS INTEGER), id FROM (SELECT *, row_number() OVER"
        " (PARTITION BY player ORDER BY score, id) AS nth FROM (SELECT player, id,"
        "   iif(?1, moves, iif(?2, elapsed_ms, total_ms)) AS score FROM results"
        "   WHERE iif(?3 = '', size_rank, seed_rank * (seed = ?3)) >= 2 - ?1"
        "   AND series = ?5 AND NOT (?4 AND program))) JOIN players ON number = player"
        " WHERE nth = 1 ORDER BY score, id",
        "ddtdd", question.by == MEASURE_MOVES, question.clock == CLOCK_FIRST_MOVE,
        question.deal.seed, question.has_only_people, question.deal.series);
    int players[16];
    struct result_id ids[16];
    size_t count = 0;
    for (; database_next(&here, rows); count++) {
        players[count] = sqlite3_column_int(rows, 0);
        database_copy_text(rows, 1, ids[count].text, sizeof ids[count].text);
    }
    assert_true(database_end(&here));

    question.limit = 100;
    assert_int_equal(top(99, question)->entries.count, count);
    question.limit = 2;
    for (size_t i = 0; i < count; i++) {
        const struct top_task *found = top(players[i], question);
        assert_int_equal(found->own.count, i >= 2);
        const struct top_entry *entry = i < 2 ? first_of(found->entries) + i : first_of(found->own);
        assert_string_equal(entry->result, ids[i].text);
        assert_int_equal(entry->place, i + 1);
        assert_true(entry->you);
    }
}

static void check_every_leaderboard(void)
{
    struct digest members[9] = {key(0)}; // One of them is there twice.
    for (int i = 0; i < 8; i++)
        members[i + 1] = key(i);
    for (unsigned bits = 0; bits < 64; bits++) {
        struct top_task question = {.deal = bits & 1U ? pizza : size,
                                    .by = bits & 2U ? MEASURE_MOVES : MEASURE_TIME,
                                    .clock = bits & 4U ? CLOCK_FIRST_MOVE : CLOCK_DEAL,
                                    .has_only_people = bits & 8U,
                                    .players = bits & 16U ? members : NULL,
                                    .player_count = COUNT_OF(members)};
        question.deal.series = bits & 32U ? 3 : SERIES_NONE;
        check_against_results(question);
    }
}

// Scores are coarse so that they often tie, and seeds are few so that they are often repeated.
static struct result any_solve(struct rng *rng, int64_t unix_ms)
{
    struct result result = solve((int)rng_below(rng, 8), unix_ms, 8 + rng_below(rng, 6),
                                 100 + 50 * (int64_t)rng_below(rng, 6));
    result.total_ms = result.elapsed_ms + 100 * (int64_t)rng_below(rng, 6);
    result.is_by_program = rng_below(rng, 5) == 0;
    result.seed_rank = rng_below(rng, 5) ? RANK_BY_BOTH : RANK_BY_MOVES;
    result.is_averaged = rng_below(rng, 3) > 0;
    result.size_rank = result.is_averaged ? result.seed_rank : RANK_NONE;
    result.deal.series = rng_below(rng, 3) ? SERIES_NONE : 3;
    if (rng_below(rng, 6))
        snprintf(result.deal.seed, sizeof result.deal.seed, "%d", (int)rng_below(rng, 20));
    return result;
}

static void leaderboards_follow_saves_copies_removals_erasures_and_pruning(void **state)
{
    (void)state;
    struct rng rng = {1};
    for (int64_t step = 1; step <= 600; step++) {
        // A copy is older than all that was saved here, so it makes repeats of those.
        bool is_copied = step % 3 == 0;
        struct result result = any_solve(&rng, is_copied ? NOW - step : NOW + step);
        if (is_copied)
            copy(&result);
        else
            save(result, 0);
        if (step % 20 == 0) {
            struct top_task best = {size, .clock = (enum clock_start)rng_below(&rng, CLOCK_COUNT),
                                    .has_only_people = rng_below(&rng, 2), .limit = 1};
            assert_true(writes_remove(&here, first_of(top(0, best)->entries)->result));
        }
        if (step % 150 == 0)
            erase(&here, (int)rng_below(&rng, 8), NOW + step);
        if (step % 200 == 0)
            prune(2 * NOW);
        if (step % 30 == 0)
            check_every_leaderboard();
    }
}

static int steps_to_read(int asker, struct top_task question)
{
    top(asker, question);
    int before = steps_taken;
    top(asker, question);
    return steps_taken - before;
}

static void add_programs(int first, int last)
{
    DATABASE_RUN(&here,
                 "WITH RECURSIVE flood (n) AS (SELECT ?1 UNION ALL SELECT n + 1 FROM flood"
                 " WHERE n < ?2) INSERT INTO results SELECT n + 10, printf('%07d', n), n + 10, '',"
                 " 2, 2, 0, 'pizza', '', x'00', NULL, 5, 5, 5, 0, '', 0, 0, 0, 2, 1, 1, 0, ''"
                 " FROM flood",
                 "dd", first, last);
    assert_true(database_end(&here));
}

static void a_flood_of_programs_costs_people_nothing_and_places_are_counted_to_100000(void **state)
{
    (void)state;
    save(solve(1, NOW + 1, 20, 2000), 0);
    save(solve(2, NOW + 2, 30, 3000), 0);
    struct top_task people = {pizza, .has_only_people = true, .limit = 1};
    struct top_task everyone = {pizza, .limit = 1};
    add_programs(1, 10);
    int steps = steps_to_read(2, people);
    assert_false(answer.is_long);

    add_programs(11, 99999);
    assert_in_range(steps_to_read(2, people), 1, steps);
    assert_int_equal(first_of(answer.as.top.own)->place, 2);
    assert_int_equal(first_of(top(1, everyone)->own)->place, 100000);
    assert_true(answer.is_long);
    assert_int_equal(first_of(top(2, everyone)->own)->place, 0);
}

static void see(struct database *database, int player, const char *daily, int64_t unix_ms)
{
    struct store_task task = {.kind = STORE_SAVE_SIGHT,
                              .as.sight = {key(player), pizza, .unix_ms = unix_ms}};
    snprintf(task.as.sight.daily, sizeof task.as.sight.daily, "%s", daily);
    write_task(database, &task);
}

static struct first_try try_of(struct database *database, int player, int64_t unix_ms)
{
    struct store_task task = {.kind = STORE_FIND_TRY,
                              .asker = key(player),
                              .asked_unix_ms = unix_ms,
                              .as.try = {pizza, TODAY}};
    assert_true(reads_answer(database, &task) && !task.has_failed);
    return task.as.try.first_try;
}

static void every_machine_keeps_the_earliest_sight(void **state)
{
    (void)state;
    see(&here, 1, TODAY, NOW + 5);
    see(&here, 1, TODAY, NOW + 9);
    assert_int_equal(try_of(&here, 1, NOW + 10).seen_unix_ms, NOW + 5);
    see(&there, 1, TODAY, NOW);
    share(&here, &there);
    share(&there, &here);
    assert_int_equal(try_of(&here, 1, NOW + 10).seen_unix_ms, NOW);
    assert_int_equal(try_of(&there, 1, NOW + 10).seen_unix_ms, NOW);
    assert_int_equal(try_of(&here, 2, NOW + 10).seen_unix_ms, 0);
}

static void a_solve_dealt_well_after_a_sight_is_a_repeat(void **state)
{
    (void)state;
    for (int player = 1; player <= 3; player++)
        see(&here, player, "", NOW);
    assert_false(save(solve(1, NOW + 9001, 20, 2000), NOW + 2000).is_repeat);
    assert_true(save(solve(2, NOW + 9002, 20, 2000), NOW + 2001).is_repeat);
    assert_false(save(solve(3, NOW + 9003, 20, 2000), 0).is_repeat);
    assert_int_equal(top(0, (struct top_task){pizza, .limit = 9})->entries.count, 2);
    assert_true(try_of(&here, 2, NOW + 9999).is_spent);
    assert_int_equal(value_of(&here, "SELECT count(*) FROM sights"), 0);
    assert_int_equal(value_of(&here, "SELECT count(*) FROM changes"), 0);
}

static void watching_a_replay_spends_the_try_on_every_machine(void **state)
{
    (void)state;
    see(&here, 1, "", NOW);
    write_task(&there, &(struct store_task){
                           STORE_SAVE_SIGHT,
                           .as.sight = {key(1), pizza, .unix_ms = NOW + 5, .is_spent = true}});
    share(&here, &there);
    share(&there, &here);
    assert_true(try_of(&here, 1, NOW + 10).is_spent && try_of(&there, 1, NOW + 10).is_spent);
    assert_true(save(solve(1, NOW + 20, 20, 2000), NOW).is_repeat);
}

static void a_series_has_its_own_first_try_and_stats(void **state)
{
    (void)state;
    for (int series = 0; series <= 4; series += 2) {
        struct result result = solve(1, NOW + series, 20, 2000 + series);
        result.deal.series = series;
        result.size_rank = RANK_BY_BOTH;
        result.is_averaged = true;
        struct save_task saved = save(result, 0);
        assert_true(saved.is_fastest && !saved.is_repeat);
    }
    struct stats_response stats =
        ask(1, (struct store_task){STORE_STATS, .as.stats = {{2, 2}, 2}})->as.stats.stats;
    assert_int_equal(stats.series.marathon, 2);
    assert_int_equal(stats.solves, 1);
    assert_int_equal(stats.recent.count, 1);
    assert_int_equal(stats.best_ms.value, 3002);
    assert_int_equal(stats.sizes.count, 3);
    assert_int_equal(((const struct played_size *)stats.sizes.items)[2].series.marathon, 4);
}

static void a_series_that_cannot_be_dealt_is_not_read(void **state)
{
    (void)state;
    const struct deal deals[] = {{2, 2, .series = SERIES_RELAY},
                                 {2, 2, .series = MARATHON_MAX + 1},
                                 {2, 2, .series = -1},
                                 {2, 2, SERIES_SHUFFLE_MAX + 1, .series = 2}};
    for (size_t i = 0; i < COUNT_OF(deals); i++) {
        struct result result = solve(1, NOW + (int64_t)i, 20, 2000);
        result.deal = deals[i];
        save(result, 0);
        assert_null(
            ask(1, (struct store_task){STORE_FIND, .as.find.id = result.id})->as.find.found.start);

        struct buffer bytes = {0};
        wire_add_result(&bytes, &result);
        struct varint_reader reader = varint_reader_of(&bytes);
        result = wire_read_result(&reader);
        assert_true(reader.is_broken);
        result_free(&result);
        buffer_free(&bytes);
    }
}

static void sights_expire_after_30_days_a_few_at_a_time(void **state)
{
    (void)state;
    for (int player = 1; player <= 10; player++)
        see(&here, player, "", NOW);
    int64_t later = NOW + 30 * MS_A_DAY + 1;
    assert_int_equal(try_of(&here, 10, later - 1).seen_unix_ms, NOW);
    assert_int_equal(try_of(&here, 10, later).seen_unix_ms, 0);
    see(&here, 10, "", later);
    assert_int_equal(try_of(&here, 10, later).seen_unix_ms, later);
    assert_int_equal(value_of(&here, "SELECT count(*) FROM sights"), 6);
    assert_int_equal(value_of(&here, "SELECT count(*) FROM changes"), 6);
}

static void an_erasure_takes_sights_everywhere_and_leaves_the_daily_spent(void **state)
{
    (void)state;
    see(&here, 1, TODAY, NOW + 50); // The clock has been put back since.
    see(&here, 2, "", NOW);
    see(&there, 3, TODAY, NOW);      // This one is on its way.
    see(&there, 4, TODAY, NOW + 50); // This machine has not heard yet.
    for (int player = 1; player <= 4; player++)
        erase(&here, player, NOW + 10);
    share(&there, &here);
    assert_true(try_of(&here, 3, NOW + 99).is_spent);
    share(&here, &there);
    share(&there, &here);
    for (int player = 1; player <= 4; player++) {
        assert_int_equal(try_of(&here, player, NOW + 99).is_spent, player != 2);
        assert_int_equal(try_of(&there, player, NOW + 99).is_spent, player != 2);
    }
    assert_int_equal(value_of(&here, "SELECT count(*) FROM sights"), 0);
    assert_int_equal(value_of(&there, "SELECT count(*) FROM sights"), 0);

    see(&here, 2, "", NOW + 20);
    assert_int_equal(try_of(&here, 2, NOW + 99).seen_unix_ms, NOW + 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_pace_of_a_person_ends_at_75_moves_a_second_over_ten_moves),
        TEST(leaderboards_follow_saves_copies_removals_erasures_and_pruning),
        TEST(a_flood_of_programs_costs_people_nothing_and_places_are_counted_to_100000),
        TEST(every_machine_keeps_the_earliest_sight),
        TEST(a_solve_dealt_well_after_a_sight_is_a_repeat),
        TEST(watching_a_replay_spends_the_try_on_every_machine),
        TEST(a_series_has_its_own_first_try_and_stats),
        TEST(a_series_that_cannot_be_dealt_is_not_read),
        TEST(sights_expire_after_30_days_a_few_at_a_time),
        TEST(an_erasure_takes_sights_everywhere_and_leaves_the_daily_spent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
