// What one address may take, in the cases that need a pretend clock or a held store or solver.
// An actor's address is the first letter of its name: "g" is greedy, and "b" is a bystander.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/render.h"
#include "common/short_text.h"
#include "server/game/hub_internal.h"
#include "tests/scenarios/stage.h"

static struct hub *hub_of(const struct stage *stage)
{
    return stage->machines[0].hub;
}

static struct actor *arrive(struct stage *stage, char address, int number)
{
    struct actor *actor = stage_actor(stage, short_text("%c%d", address, number).text);
    stage_connect(stage, actor);
    return actor;
}

// Reads all of the actor's messages, and says whether one of them holds this text.
static bool has_heard(struct actor *actor, const char *text)
{
    bool is_found = false;
    for (cJSON *message = NULL; (message = actor_read(actor)); cJSON_Delete(message)) {
        char *printed = cJSON_PrintUnformatted(message);
        is_found |= strstr(printed, text) != NULL;
        cJSON_free(printed);
    }
    return is_found;
}

// Solves a 32 by 32 board in so many thousand moves, all at one instant.
static void solve_at_length(struct stage *stage, struct actor *actor, int thousands)
{
    struct buffer line = {0};
    buffer_add_text(&line, "{\"type\":\"new\",\"tiles\":[");
    for (int tile = 1; tile < BOARD_MAX_CELLS - 1; tile++)
        buffer_printf(&line, "%d,", tile);
    buffer_printf(&line, "0,%d]}", BOARD_MAX_CELLS - 1);
    stage_send(stage, actor, buffer_text(&line));

    line.length = 0;
    buffer_add_text(&line, "{\"type\":\"move\",\"brief\":true,\"path\":\"");
    for (int i = 0; i < thousands * 20; i++)
        buffer_add_text(&line, "R25L25");
    buffer_add_text(&line, "L\"}");
    stage_send(stage, actor, buffer_text(&line));
    buffer_free(&line);
}

static void a_budget_comes_back_a_day_after_its_first_use(void **state)
{
    struct stage *stage = *state;
    hub_of(stage)->disk_budget.limit = (struct budget_limit){1, MS_A_DAY};
    struct actor *greedy = arrive(stage, 'g', 0);
    solve_at_length(stage, greedy, 0);
    assert_true(has_heard(greedy, "\"saved\""));
    stage_wait(stage, MS_A_DAY - 1);
    solve_at_length(stage, greedy, 0);
    assert_true(has_heard(greedy, "\"budget\""));
    stage_wait(stage, 1);
    solve_at_length(stage, greedy, 0);
    assert_true(has_heard(greedy, "\"saved\""));
}

static void results_that_wait_for_the_disk_leave_space_for_another_address(void **state)
{
    struct stage *stage = *state;
    stage->is_store_held = true;
    struct actor *greedy = NULL;
    for (int i = 0; !greedy || !has_heard(greedy, "\"lost\":true"); i++) {
        assert_true(i < 100);
        greedy = arrive(stage, 'g', i);
        solve_at_length(stage, greedy, 99);
    }
    struct actor *bystander = arrive(stage, 'b', 0);
    solve_at_length(stage, bystander, 99);
    stage->is_store_held = false;
    stage_settle(stage);
    assert_true(has_heard(bystander, "\"saved\""));
}

static void a_session_that_leaves_and_returns_counts_only_its_own_unsaved_results(void **state)
{
    struct stage *stage = *state;
    struct actor *actor = arrive(stage, 'b', 0);
    stage->is_store_held = true;
    hub_store_trouble(hub_of(stage), true);
    solve_at_length(stage, actor, 0);
    stage_travel(stage, actor);
    stage_travel(stage, actor);
    stage->is_store_held = false;
    stage_settle(stage);
    assert_true(has_heard(actor, "\"saved\""));
    assert_int_equal(actor->endpoint.link.session->unsaved_results, 0);
}

static void only_so_many_moves_a_second_travel_for_one_address(void **state)
{
    struct stage *stage = *state;
    struct actor *actors[8];
    for (int i = 0; i < 8; i++) {
        actors[i] = arrive(stage, i < 7 ? 'g' : 'b', i);
        solve_at_length(stage, actors[i], 99);
        stage_travel(stage, actors[i]);
        const struct attempt *attempt = actors[i]->endpoint.link.session->attempt;
        assert_int_equal(attempt_move_count(attempt), i == 6 ? 0 : 99001);
    }
}

static void queries_that_wait_leave_space_for_another_address(void **state)
{
    struct stage *stage = *state;
    stage->is_store_held = true;
    for (int i = 0; i < 1100; i++)
        stage_send(stage, arrive(stage, 'g', i), "{\"type\":\"top\"}");
    assert_true(has_heard(stage_actor(stage, "g1099"), "\"busy\""));
    struct actor *bystander = arrive(stage, 'b', 0);
    stage_send(stage, bystander, "{\"type\":\"top\"}");
    stage->is_store_held = false;
    stage_settle(stage);
    assert_true(has_heard(bystander, "\"top\""));
}

static void a_crowd_from_one_address_cannot_silence_a_room(void **state)
{
    struct stage *stage = *state;
    struct actor *actor = NULL;
    for (int i = 0; i <= 15; i++) {
        actor = arrive(stage, i < 15 ? 'g' : 'b', i);
        stage_send(stage, actor, "{\"type\":\"join\",\"room\":\"r\"}");
        for (int line = 0; line < 10; line++)
            stage_send(stage, actor, "{\"type\":\"say\",\"text\":\"hi\"}");
        assert_int_equal(has_heard(actor, "rate_limited"), i >= 10 && i < 15);
    }
}

static void a_race_is_stored_while_any_racer_has_budget_left(void **state)
{
    struct stage *stage = *state;
    hub_of(stage)->disk_budget.limit = (struct budget_limit){2000, MS_A_DAY};
    struct actor *host = arrive(stage, 'g', 0);
    struct actor *guest = arrive(stage, 'b', 0);
    solve_at_length(stage, host, 1);
    stage_send(stage, host, "join r");
    stage_send(stage, guest, "join r");
    stage_send(stage, host, "start");
    stage_wait(stage, MS_A_DAY / 2);
    stage_send(stage, guest, "{\"type\":\"races\"}");
    assert_true(has_heard(guest, "\"standings\""));
}

static void ask_solver(struct stage *stage, struct actor *actor, const char *type)
{
    stage_send(stage, actor, "{\"type\":\"new\",\"size\":2}");
    stage_send(stage, actor, short_text("{\"type\":\"%s\"}", type).text);
}

static void a_full_solver_makes_space_and_goes_round_by_address(void **state)
{
    struct stage *stage = *state;
    stage->is_solver_held = true;
    for (int i = 0; i < 70; i++)
        ask_solver(stage, arrive(stage, 'g', i), "hint");
    assert_true(has_heard(stage_actor(stage, "g67"), "\"busy\""));
    assert_false(has_heard(stage_actor(stage, "g66"), "\"busy\""));

    struct actor *hinted = arrive(stage, 'b', 0);
    struct actor *shown = arrive(stage, 'c', 0);
    ask_solver(stage, hinted, "hint");
    ask_solver(stage, shown, "solve");
    assert_true(has_heard(stage_actor(stage, "g66"), "\"busy\""));
    for (int i = 0; i < JOBS_AT_ONCE + 2; i++)
        stage_finish_job(stage);
    assert_true(has_heard(hinted, "\"hint\""));
    assert_true(has_heard(shown, "\"solution\""));
}

static void a_ghost_of_one_long_request_moves_in_bursts(void **state)
{
    struct stage *stage = *state;
    struct actor *actor = arrive(stage, 'g', 0);
    solve_at_length(stage, actor, 1);
    const struct session *session = actor->endpoint.link.session;
    stage_send(stage, actor, short_text("ghost %s", session->win->result).text);
    stage_send(stage, actor, "{\"type\":\"setup\",\"countdown_ms\":0}");
    stage_send(stage, actor, "start");
    const struct attempt *ghost = room_of(session)->ghost->attempt;
    assert_int_equal(attempt_move_count(ghost), 100);
    stage_wait(stage, 99);
    assert_int_equal(attempt_move_count(ghost), 1000);
    stage_wait(stage, 1);
    assert_true(attempt_is_complete(ghost));
}

static void start_race(struct stage *stage, struct actor *actor)
{
    stage_send(stage, actor, "{\"type\":\"join\"}");
    stage_send(stage, actor, "{\"type\":\"setup\",\"countdown_ms\":0,\"limit_ms\":1000}");
    stage_send(stage, actor, "{\"type\":\"start\"}");
}

static void a_heap_of_alarms_holds_up_no_request_and_lets_no_late_move_in(void **state)
{
    struct stage *stage = *state;
    for (int i = 0; i < 500; i++)
        start_race(stage, arrive(stage, 'g', i));
    stage_wait(stage, 1);
    struct actor *bystander = arrive(stage, 'b', 0);
    start_race(stage, bystander);

    stage->now += 1000;
    stage_send(stage, bystander, "{\"type\":\"move\",\"tile\":1}");
    assert_true(has_heard(bystander, "\"game_over\""));
    assert_true(hub_deadline(hub_of(stage)) < stage->now);
}

static int set_up(void **state)
{
    *state = stage_create(1);
    return 0;
}

static int tear_down(void **state)
{
    stage_destroy(*state);
    return 0;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_budget_comes_back_a_day_after_its_first_use),
        TEST(results_that_wait_for_the_disk_leave_space_for_another_address),
        TEST(a_session_that_leaves_and_returns_counts_only_its_own_unsaved_results),
        TEST(only_so_many_moves_a_second_travel_for_one_address),
        TEST(queries_that_wait_leave_space_for_another_address),
        TEST(a_crowd_from_one_address_cannot_silence_a_room),
        TEST(a_race_is_stored_while_any_racer_has_budget_left),
        TEST(a_full_solver_makes_space_and_goes_round_by_address),
        TEST(a_ghost_of_one_long_request_moves_in_bursts),
        TEST(a_heap_of_alarms_holds_up_no_request_and_lets_no_late_move_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
