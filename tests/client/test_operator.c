// Erasure, and what the client makes of the operator's deeds and the server's limits.
#include "client/state/receive.h"
#include "tests/client/world.h"

static const char key[] = "the-private-key-of-ada";

// This hub has no store, so it gives out no key.
static struct world *open_as_ada(const char *room)
{
    struct world *world = world_open(room);
    enter(world, room ? "/name ada\rn" : "/name ada\r");
    enter(world, "wasd");
    world->model.identity.own = named_key_of(key, "ada");
    return world;
}

static void assert_newcomer(struct world *world)
{
    const struct model *model = &world->model;
    assert_false(has_sent(world, "ada") || has_sent(world, "restore") || has_sent(world, "den"));
    settle(world);
    assert_string_equal(model->identity.erased.key, key);
    assert_string_equal(model->identity.own.key, "");
    assert_string_equal(model->identity.own.name, "");
    assert_false(room_is_joined(&model->room));
    assert_non_null(model->game.shown);
    assert_int_equal(model->game.moves, 0);
    assert_true(screen_has(world, 24, 80, "has erased your name and records"));
}

static void erasing_asks_first_and_leaves_a_newcomer(void **state)
{
    (void)state;
    struct world *world = open_as_ada("den");
    identity_add_earlier(&world->model.identity, world->model.identity.own);
    identity_add_earlier(&world->model.identity, named_key_of("another key", "bob"));
    type(world, "/erase confirm\r\r/erase\rn/erase\r");
    assert_true(screen_has(world, 24, 80, "That cannot be undone."));
    assert_false(has_sent(world, "erase"));
    enter(world, "y");
    assert_newcomer(world);
    assert_int_equal(world->model.identity.earlier_count, 1);
    world_close(world);
}

static void an_erasure_that_is_refused_or_offline_says_so(void **state)
{
    (void)state;
    struct world *world = open_as_ada(NULL);
    world->busy_type = REQUEST_ERASE;
    world->busy_count = 1;
    enter(world, "/erase\ry");
    assert_string_equal(world->model.notice.message, "Nothing was erased. Later.");
    cut(world);
    type(world, "/erase\ry");
    assert_true(screen_has(world, 24, 80, "Nothing was erased. Try again"));
    assert_false(world->model.identity.is_erasing);
    assert_string_equal(world->model.identity.own.key, key);
    world_close(world);
}

static void a_lost_reply_is_settled_before_the_session_is_back(void **state)
{
    (void)state;
    for (int was_done = 0; was_done < 2; was_done++) {
        struct world *world = open_as_ada("den");
        type(world, "/erase\ry");
        if (was_done)
            pass_line(world, true);
        cut(world);
        assert_true(screen_has(world, 24, 80, "may not be erased yet"));
        plug(world);
        pass_line(world, false);
        struct buffer *outbox = &world->model.reconnect.outbox;
        assert_true(strstr(buffer_text(outbox), key) < strchr(outbox->bytes, '\n'));
        buffer_drop_front(outbox, strcspn(outbox->bytes, "\n") + 1);
        tell(world, (struct response){RESPONSE_WHOSE, {"erased?"}, .as.whose.known = !was_done});
        if (was_done) {
            assert_newcomer(world);
        } else {
            settle(world);
            assert_true(screen_has(world, 24, 80, "Your data is not erased"));
            assert_true(room_is_joined(&world->model.room));
        }
        world_close(world);
    }
}

static void an_announcement_shows_in_every_scene_and_window(void **state)
{
    (void)state;
    static const char *const ways_in[] = {"", "?", "p", "m"};
    for (size_t i = 0; i < COUNT_OF(ways_in); i++) {
        struct world *world = world_open(NULL);
        enter(world, ways_in[i]);
        tell(world, (struct response){RESPONSE_ANNOUNCEMENT,
                                      .as.announcement.text = "There is cake for all at noon."});
        assert_true(screen_has(world, 24, 80, "From the operator: There is cake"));
        assert_true(screen_has(world, 7, 40, "From the operator: There is cake"));
        world->now += 3000;
        assert_true(screen_has(world, 7, 40, "at noon."));
        world_close(world);
    }
}

static void a_room_says_why_no_race_starts_until_the_server_is_back(void **state)
{
    (void)state;
    struct world *world = world_open("den");
    tell(world, (struct response){RESPONSE_ANNOUNCEMENT, .as.announcement = {"Soon.", true}});
    assert_true(screen_has(world, 24, 80, "No new race will start"));
    cut(world);
    settle(world);
    assert_false(screen_has(world, 24, 80, "No new race") || screen_has(world, 24, 80, "Soon."));
    world_close(world);
}

static void a_new_name_is_kept_and_a_ban_is_final(void **state)
{
    (void)state;
    struct world *world = open_as_ada(NULL);
    struct hello_response hello = {"kit", "token", .name = "kit", .renamed = true};
    tell(world, (struct response){RESPONSE_HELLO, .as.hello = hello});
    assert_true(screen_has(world, 24, 80, "The operator has changed your name to kit."));
    assert_string_equal(world->model.identity.own.name, "kit");
    assert_false(has_sent(world, "hello"));
    tell(world, response_bye(BYE_BANNED));
    assert_true(world->model.failed);
    world_close(world);
}

static void a_spent_budget_is_named_as_the_cause(void **state)
{
    (void)state;
    struct world *world = open_as_ada(NULL);
    struct hello_response hello = {"ada", "token", .name = "ada", .note = "Not stored."};
    tell(world, (struct response){RESPONSE_HELLO, .as.hello = hello});
    assert_true(screen_has(world, 24, 80, "Not stored."));
    enter(world, "/new 1 2/0 3\r3");
    strcpy(world->model.game.outcome.result, "r1");
    tell(world, (struct response){RESPONSE_UNSAVED, .as.unsaved = {"r1", true, UNSAVED_BUDGET}});
    assert_true(screen_has(world, 24, 80, "Not kept: your address has stored all"));
    world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(erasing_asks_first_and_leaves_a_newcomer),
        cmocka_unit_test(an_erasure_that_is_refused_or_offline_says_so),
        cmocka_unit_test(a_lost_reply_is_settled_before_the_session_is_back),
        cmocka_unit_test(an_announcement_shows_in_every_scene_and_window),
        cmocka_unit_test(a_room_says_why_no_race_starts_until_the_server_is_back),
        cmocka_unit_test(a_new_name_is_kept_and_a_ban_is_final),
        cmocka_unit_test(a_spent_budget_is_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
