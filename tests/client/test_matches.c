// Matches, racing anyone and the scoreboard, as the client shows them.
#include "tests/client/world.h"

#define SHOWS(world, words) assert_true(screen_has(world, 24, 80, words))

// This hub has no store, and so no matches. These rosters stand in for its own.
static void tell_roster(struct world *world, struct room_response format)
{
    struct room_player players[] = {{.player = world->model.player, .connected = true},
                                    {.player = "bob", .connected = true},
                                    {.player = "screen", .watch = true, .scoreboard = true}};
    format.room = "den";
    format.rows = format.cols = 3;
    format.limit_ms = 60000;
    format.phase = format.phase ? format.phase : "waiting";
    format.players = (struct list){players, COUNT_OF(players)};
    tell(world, (struct response){RESPONSE_ROOM, .as.room = format});
}

// We lead the match, and bob has just won its second race.
static void tell_second_race(struct world *world, bool is_over)
{
    const char *self = world->model.player;
    struct standing results[] = {
        {.player = "bob", .place = 1, .status = "finished", .elapsed_ms = 9120, .moves = 21},
        {.player = self, .place = 2, .status = "finished", .elapsed_ms = 12025, .moves = 25}};
    struct match_standing table[] = {{self, .place = 1, .points = 5, .wins = 1},
                                     {"bob", .place = 2, .points = 4, .wins = 1},
                                     {"cyd", .place = 3, .points = 2}};
    int64_t races = is_over ? 2 : 5;
    tell_roster(world, (struct room_response){.races = races, .match = "m", .raced = 1});
    struct results_response race = {.rows = 3,
                                    .cols = 3,
                                    .seed = "s",
                                    .match = "m",
                                    .match_race = 2,
                                    .standings = {results, COUNT_OF(results)}};
    tell(world, (struct response){RESPONSE_RESULTS, .as.results = race});
    struct match_response match = {"m",
                                   2,
                                   .races = races,
                                   .over = is_over,
                                   .winner = is_over ? self : NULL,
                                   .standings = {table, COUNT_OF(table)},
                                   .next_ms = is_over ? 0 : 10000};
    tell(world, (struct response){RESPONSE_MATCH, .as.match = match});
}

static void one_table_has_the_match_and_its_last_race(void **state)
{
    (void)state;
    struct world *world = world_open("den");
    tell_second_race(world, false);
    world->now += 3000;
    SHOWS(world, "bob wins race 2!");
    SHOWS(world, "5 points");
    SHOWS(world, "2nd in 12.025 s");
    SHOWS(world, "not here");
    SHOWS(world, "Next is race 3 of 5, in 7 s.");
    assert_int_equal(world->model.room.table.report.row_count, 3);

    tell_roster(world, (struct room_response){.first_to = 3});
    assert_false(screen_has(world, 24, 80, "5 points") || screen_has(world, 24, 80, "Next is"));
    world_close(world);
}

static void the_last_race_names_the_winner_of_the_match(void **state)
{
    (void)state;
    struct world *world = world_open("den");
    tell_second_race(world, true);
    world->now += 3000;
    SHOWS(world, "You win the match!");
    SHOWS(world, "1st in 9.120 s");
    SHOWS(world, "new match");
    tell_roster(world,
                (struct room_response){.phase = "countdown", .races = 2, .match = "m", .raced = 2});
    SHOWS(world, "race 1 of 2");
    world_close(world);
}

static void pass_until_set_up(struct world *world)
{
    plug(world);
    while (!has_sent(world, "\"setup\""))
        assert_true(pass_line(world, false) || pass_line(world, true));
}

static void a_lost_room_gets_its_format_back(void **state)
{
    (void)state;
    for (int has_format = 0; has_format < 2; has_format++) {
        struct world *world = world_open("den");
        if (has_format)
            tell_roster(world, (struct room_response){.races = 5, .score = "moves", .match = "m"});
        stop_hub(world);
        start_hub(world);
        pass_until_set_up(world);
        assert_int_equal(has_sent(world, "\"races\":5"), has_format);
        assert_int_equal(has_sent(world, "\"score\":\"moves\""), has_format);
        assert_false(has_sent(world, "first_to"));
        assert_int_equal(screen_has(world, 24, 80, "its points are gone"), has_format);
        world_close(world);
    }
}

static void a_bot_is_offered_when_nobody_comes(void **state)
{
    (void)state;
    struct world *world = world_open(NULL);
    world->settings.bot.type = REQUEST_BOT;
    enter(world, "/new 3 5\r");
    enter(world, "o");
    assert_true(world->model.room.roster.public && model_is_ready_to_race(&world->model));
    assert_int_equal(world->model.room.roster.cols, 5);
    world->now += 9999;
    SHOWS(world, "Waiting for someone to race.");
    world->now++;
    SHOWS(world, "Press b to race a bot.");
    enter(world, "b");
    assert_true(model_is_starting(&world->model));
    world_close(world);
}

// The scoreboard opens the room, and the rival comes after it.
static struct world *open_scoreboard(void)
{
    struct world *world = world_open(NULL);
    cut(world);
    model_free(&world->model);
    world->settings.join.as.join = (struct join_request){.room = "den", .watch = true};
    model_init(&world->model, &world->settings, "the-private-key-of-ada", "ada");
    plug(world);
    pass_line(world, false);
    assert_true(has_sent(world, "\"scoreboard\":true"));
    assert_false(has_sent(world, "ada"));
    return world;
}

static void a_scoreboard_shows_no_key_until_somebody_uses_it(void **state)
{
    (void)state;
    struct world *world = open_scoreboard();
    struct model *model = &world->model;
    settle(world);
    rival_asks(world, (struct request){REQUEST_JOIN, .as.join.room = "den"});
    cut(world);
    settle(world);
    assert_false(room_is_hosted_by(&model->room, model->player));
    assert_string_equal(model->identity.own.name, "ada");

    type(world, "t");
    assert_true(has_sent(world, "the-private-key-of-ada"));
    settle(world);
    assert_true(model->rejoin.watch && room_is_hosted_by(&model->room, model->player));
    world_close(world);
}

static void a_refused_scoreboard_watches_with_the_key(void **state)
{
    (void)state;
    const char *codes[] = {"bad_request", "not_allowed"};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        struct world *world = open_scoreboard();
        world->model.reconnect.outbox.length = 0;
        tell(world, (struct response){RESPONSE_ERROR, {"join"}, .as.error = {codes[i], "No."}});
        assert_true(has_sent(world, "the-private-key-of-ada") && !has_sent(world, "scoreboard"));
        settle(world);
        assert_true(room_member(&world->model.room, world->model.player)->watch);
        world_close(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_table_has_the_match_and_its_last_race),
        cmocka_unit_test(the_last_race_names_the_winner_of_the_match),
        cmocka_unit_test(a_lost_room_gets_its_format_back),
        cmocka_unit_test(a_bot_is_offered_when_nobody_comes),
        cmocka_unit_test(a_scoreboard_shows_no_key_until_somebody_uses_it),
        cmocka_unit_test(a_refused_scoreboard_watches_with_the_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
