// Challenges, their tables and their news, on databases in memory. Player 1 is the challenger.
#include <stdio.h>

#include "common/render.h"
#include "common/rng.h"
#include "server/store/rulings.h"
#include "server/store/sweeps.h"
#include "server/store/writes.h"
#include "tests/server/store_rig.h"

#define CLOSES (NOW + MS_A_DAY)

static const struct challenge_code code = {"abcdefghjkmn"};

// `source` is NULL for one from scratch.
static void challenge(struct database *database, const struct result *source)
{
    struct store_task task = {
        STORE_SAVE_CHALLENGE,
        .as.challenge = {code, key(1), pizza, .made_unix_ms = NOW, .closes_unix_ms = CLOSES}};
    if (source)
        task.as.challenge.result = source->id;
    write_task(database, &task);
}

static struct result try_by(int player, int64_t total_ms)
{
    struct result result = solve(player, NOW + 100 + player, 100000 - total_ms, 90000);
    result.total_ms = total_ms;
    result.challenge = code;
    snprintf(result.name, sizeof result.name, "p%d", player);
    return result;
}

static struct result give_up_by(int player)
{
    struct result result = try_by(player, 1);
    result.start = NULL;
    result.seed_rank = RANK_NONE;
    return result;
}

static struct result source_solve(void)
{
    struct result result = try_by(1, 5000);
    result.challenge = (struct challenge_code){0};
    return result;
}

static struct result layout_solve(void)
{
    struct result result = source_solve();
    result.deal.seed[0] = '\0';
    result.seed_rank = RANK_NONE;
    snprintf(result.reason, sizeof result.reason, "layout");
    return result;
}

static void save_and_challenge(struct result source)
{
    save(source, 0);
    challenge(&here, &source);
}

static const struct top_task *table_for(int asker)
{
    return top(asker, (struct top_task){.code = code, .limit = 10});
}

// Asserts the names in the table, with the unplaced after a bar.
static void assert_table(int asker, const char *expected)
{
    const struct top_task *table = table_for(asker);
    struct buffer names = {0};
    for (size_t i = 0; i < table->entries.count; i++)
        buffer_printf(&names, "%s ", first_of(table->entries)[i].name);
    buffer_add_char(&names, '|');
    const struct unplaced_entry *unplaced = table->unplaced.items;
    for (size_t i = 0; i < table->unplaced.count; i++)
        buffer_printf(&names, " %s", unplaced[i].name);
    assert_string_equal(buffer_text(&names), expected);
    buffer_free(&names);
}

static void assert_rivals(int asker, const char *expected)
{
    struct list rivals = ask(asker, (struct store_task){STORE_RIVALS})->as.rivals;
    const struct rival_score *scores = rivals.items;
    struct buffer text = {0};
    for (size_t i = 0; i < rivals.count; i++)
        buffer_printf(&text, "%s %d-%d;", scores[i].name, (int)scores[i].won, (int)scores[i].lost);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

static const struct try_task *try_for(int asker)
{
    return &ask(asker, (struct store_task){STORE_FIND_TRY, .as.try.code = code})->as.try;
}

static const struct answers_task *news_for(int asker)
{
    return &ask(asker, (struct store_task){STORE_FIND_ANSWERS})->as.answers;
}

static bool is_hidden(int asker, struct result result, int64_t unix_ms)
{
    struct store_task question = {STORE_FIND, .asked_unix_ms = unix_ms, .as.find.id = result.id};
    return ask(asker, question)->as.find.is_behind_challenge;
}

static void mark_told(struct database *database, int64_t last_number)
{
    write_task(database, &(struct store_task){STORE_MARK_TOLD, .asker = key(1),
                                              .as.answers.last_number = last_number});
}

static void a_table_has_each_first_try_that_the_code_dealt(void **state)
{
    (void)state;
    assert_string_equal(table_for(2)->found.challenge.code.text, "");
    save_and_challenge(source_solve());
    assert_string_equal(save(try_by(2, 6000), 0).challenger.text, key(1).text);
    save(try_by(3, 4000), 0);
    save(give_up_by(4), 0);
    save(give_up_by(5), 0);
    struct result again = try_by(4, 1000);
    again.id = result_id_after(NOW + 500);
    assert_string_equal(save(again, 0).challenger.text, "");
    save(solve(6, NOW + 600, 20, 20), 0);

    assert_table(9, "p3 p1 p2 | p5 p4");
    assert_table(4, "p3 p1 p2 | p4 p5");
    assert_int_equal(table_for(9)->found.answers, 4);
    assert_string_equal(table_for(9)->found.owner_name, "p1");
    for (int player = 1; player <= 7; player++)
        assert_int_equal(table_for(player)->found.is_tried, player < 7);
    const struct top_task *fewest =
        top(3, (struct top_task){.code = code, .by = MEASURE_MOVES, .limit = 1});
    assert_string_equal(first_of(fewest->entries)->name, "p2");
    assert_int_equal(first_of(fewest->own)->place, 3);
    assert_rivals(1, "p2 1-0;p3 0-1;p4 1-0;p5 1-0;");
    assert_rivals(4, "p1 0-1;p2 0-1;p3 0-1;");
}

static void a_layout_is_placed_with_its_reason_and_spends_its_challengers_try(void **state)
{
    (void)state;
    save_and_challenge(layout_solve());
    assert_true(try_for(1)->first_try.is_spent);
    assert_false(try_for(2)->first_try.is_spent);
    assert_non_null(try_for(2)->ghost.start);
    assert_false(try_for(2)->are_ghost_moves_sound);
    struct result again = try_by(1, 1000);
    again.id = result_id_after(NOW + 500);
    assert_true(save(again, 0).is_repeat);
    save(try_by(2, 6000), 0);
    assert_table(2, "p1 p2 |");
    assert_string_equal(first_of(table_for(2)->entries)->reason, "layout");
    assert_null(first_of(table_for(2)->entries)[1].reason);
    assert_rivals(1, "");
    assert_rivals(2, "");
}

// An earlier attempt by 2 leaves them no answer, one by 3 is their answer, and one by the
// challenger makes their solve unfair.
static void every_order_of_arrival_gives_the_same_table(void **state)
{
    struct rng rng = {1};
    for (int round = 0; round < 20; round++) {
        struct result results[] = {source_solve(),  try_by(2, 6000), try_by(3, 4000),
                                   try_by(4, 7000), source_solve(),  try_by(2, 1000),
                                   give_up_by(3)};
        for (int i = 4; i < 7; i++) {
            results[i].unix_ms = NOW - i;
            results[i].id = result_id_after(NOW - i);
        }
        results[5].challenge = (struct challenge_code){0};
        challenge(&there, &results[0]);
        // Each may come more than once.
        for (unsigned arrived = 0; arrived != 0xff;) {
            unsigned next = (unsigned)rng_below(&rng, 8);
            arrived |= 1U << next;
            if (next == 7)
                share(&there, &here);
            else
                copy(&results[next]);
            assert_int_equal(try_for(9)->found.challenge.code.text[0] != 0,
                             (arrived & 0x81U) == 0x81);
        }
        assert_table(9, "p1 p4 | p3");
        assert_string_equal(first_of(table_for(9)->entries)->reason, "repeat");
        assert_int_equal(table_for(9)->found.answers, 2);
        assert_int_equal(news_for(1)->news.answers.count, 2);
        assert_rivals(4, "p3 1-0;");
        close_databases(state);
        assert_int_equal(open_databases(state), 0);
    }
}

static void solves_are_hidden_until_the_try_is_over_or_the_challenge_closes(void **state)
{
    (void)state;
    save_and_challenge(source_solve());
    save(try_by(2, 6000), 0);
    save(give_up_by(3), 0);
    const struct result solves[] = {source_solve(), try_by(2, 6000)};
    for (size_t i = 0; i < COUNT_OF(solves); i++) {
        for (int player = 1; player <= 4; player++)
            assert_int_equal(is_hidden(player, solves[i], NOW), player == 4);
        assert_false(is_hidden(4, solves[i], CLOSES));

        struct store_task plan = {STORE_PLAN_CHALLENGE, .as.plan.result = solves[i].id};
        assert_string_equal(ask(1, plan)->as.plan.existing.challenge.code.text, code.text);
        assert_int_equal(answer.as.plan.open_count, 1);
        plan.asked_unix_ms = CLOSES;
        assert_string_equal(ask(1, plan)->as.plan.existing.challenge.code.text, "");
        assert_int_equal(answer.as.plan.open_count, 0);
    }
    for (int player = 1; player <= 4; player++)
        assert_int_equal(ask(player, (struct store_task){STORE_CHALLENGES})->as.challenges.count,
                         player < 4);
}

static void a_challenger_is_told_once_and_of_no_time_before_their_own_try(void **state)
{
    (void)state;
    challenge(&here, NULL);
    for (int player = 2; player <= 13; player++)
        save(try_by(player, 6000), 0);
    assert_null(try_for(14)->ghost.start);
    const struct answer_news *news = news_for(1)->news.answers.items;
    assert_int_equal(answer.as.answers.news.more, 2);
    assert_string_equal(news->name, "p13");
    assert_true(news->finished && !news->total_ms.given && !news->own_ms.given);

    assert_string_equal(save(try_by(1, 5000), 0).challenger.text, "");
    assert_non_null(try_for(14)->ghost.start);
    news = news_for(1)->news.answers.items;
    assert_true(news->total_ms.value == 6000 && news->own_ms.value == 5000);
    int64_t last_number = answer.as.answers.last_number;
    save(give_up_by(14), 0);
    mark_told(&here, last_number);
    mark_told(&here, 1);
    news = news_for(1)->news.answers.items;
    assert_int_equal(answer.as.answers.news.answers.count, 1);
    assert_false(news->finished || news->total_ms.given);

    // The other machine gives this answer another number.
    challenge(&there, NULL);
    write_task(&there, &(struct store_task){STORE_SAVE, .as.save = {give_up_by(14)}});
    mark_told(&there, 1);
    share(&there, &here);
    assert_int_equal(news_for(1)->news.answers.count, 0);
}

static void renames_removals_and_erasures_reach_a_challenge(void **state)
{
    (void)state;
    struct result source = source_solve();
    save_and_challenge(source);
    challenge(&there, &source);
    for (int player = 2; player <= 4; player++)
        save(try_by(player, 6000), 0);
    save(give_up_by(5), 0);
    database_begin_write(&here);
    rulings_save(&here, &(struct ruling){RULING_RENAME, key(1), NOW, .name = "one"});
    rulings_save(&here, &(struct ruling){RULING_RENAME, key(5), NOW, .name = "five"});
    while (sweeps_step(&here))
        continue;
    assert_true(database_end(&here));
    erase(&here, 2, NOW);
    assert_true(writes_remove(&here, try_by(3, 0).id.text));
    assert_table(9, "one p4 | five");
    assert_string_equal(table_for(9)->found.owner_name, "one");
    assert_int_equal(table_for(9)->found.answers, 2);
    assert_true(table_for(3)->found.is_tried);

    assert_true(writes_remove(&here, source.id.text));
    assert_table(9, "p4 | five");
    assert_false(challenge_is_open(&table_for(9)->found.challenge, NOW));

    erase(&here, 1, NOW);
    share(&there, &here);
    share(&here, &there);
    const char *left = "SELECT (SELECT count(*) FROM challenges) + (SELECT count(*) FROM entries)"
                       " + (SELECT count(*) FROM players WHERE CAST(digest AS INTEGER) = 1)";
    assert_int_equal(value_of(&here, left), 0);
    assert_int_equal(value_of(&there, left), 0);
}

static void an_erasure_covers_a_challenge_made_before_the_news_came(void **state)
{
    (void)state;
    challenge(&there, NULL);
    erase(&here, 1, NOW - 50);
    share(&there, &here);
    share(&here, &there);
    share(&there, &here);
    assert_int_equal(value_of(&here, "SELECT count(*) FROM challenges"), 0);
    assert_int_equal(value_of(&there, "SELECT count(*) FROM challenges"), 0);
}

static void pruning_keeps_an_open_challenge_and_an_answered_table(void **state)
{
    (void)state;
    struct timed_move move = {0};
    struct result source = layout_solve();
    source.moves = 1;
    source.history = &move;
    save_and_challenge(source);
    prune(CLOSES - 1);
    assert_non_null(try_for(2)->ghost.history);

    save(give_up_by(2), 0);
    prune(CLOSES + 1);
    assert_table(2, "p1 | p2");
    assert_null(try_for(2)->ghost.history);

    erase(&here, 2, NOW);
    prune(CLOSES + 1);
    assert_int_equal(value_of(&here, "SELECT count(*) FROM challenges"), 0);
    assert_int_equal(value_of(&here, "SELECT count(*) FROM results"), 0);
}

static void a_challenge_that_cannot_be_dealt_is_not_found(void **state)
{
    (void)state;
    challenge(&here, NULL);
    value_of(&here, "UPDATE challenges SET series = 1");
    assert_string_equal(try_for(2)->found.challenge.code.text, "");
}

static void add_answers(int first, int last)
{
    database_begin_write(&here);
    for (int player = first; player <= last; player++) {
        struct result result = player % 2 ? give_up_by(player) : try_by(player, 6000 + player);
        writes_copy(&here, &result);
    }
    assert_true(database_end(&here));
    mark_told(&here, last - 15);
}

static int steps_to_ask_everything(void)
{
    const struct store_task questions[] = {
        {STORE_TOP, .as.top = {.code = code, .limit = 10}},
        {STORE_TOP, .as.top = {.code = code, .by = MEASURE_MOVES, .limit = 10}},
        {STORE_FIND_TRY, .as.try.code = code},
        {STORE_FIND, .as.find.id = source_solve().id},
        {STORE_PLAN_CHALLENGE, .as.plan.result = source_solve().id},
        {STORE_CHALLENGES},
        {STORE_FIND_ANSWERS},
        {STORE_RIVALS},
    };
    int before = steps_taken;
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        // Counting the asker's place has a bound of its own, and these two have none to count.
        ask(questions[i].kind == STORE_TOP ? 3 : 1, questions[i]);
        ask(9999, questions[i]);
    }
    return steps_taken - before;
}

static void thousands_of_answers_make_no_query_slower(void **state)
{
    (void)state;
    save_and_challenge(source_solve());
    add_answers(2, 200);
    int steps = steps_to_ask_everything();
    add_answers(201, 2000);
    assert_in_range(steps_to_ask_everything(), 1, steps);
    assert_int_equal(first_of(table_for(2000)->own)->place, 1001);
    assert_int_equal(ask(1, (struct store_task){STORE_RIVALS})->as.rivals.count, 99);
    assert_rivals(101, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_table_has_each_first_try_that_the_code_dealt),
        TEST(a_layout_is_placed_with_its_reason_and_spends_its_challengers_try),
        TEST(every_order_of_arrival_gives_the_same_table),
        TEST(solves_are_hidden_until_the_try_is_over_or_the_challenge_closes),
        TEST(a_challenger_is_told_once_and_of_no_time_before_their_own_try),
        TEST(renames_removals_and_erasures_reach_a_challenge),
        TEST(an_erasure_covers_a_challenge_made_before_the_news_came),
        TEST(pruning_keeps_an_open_challenge_and_an_answered_table),
        TEST(a_challenge_that_cannot_be_dealt_is_not_found),
        TEST(thousands_of_answers_make_no_query_slower),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
