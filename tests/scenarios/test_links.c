// Racers of random paces play over links of random delay. Within the allowance, the link must make
// no difference to anyone's time or place.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/short_text.h"
#include "tests/scenarios/stage.h"

enum {
    RACERS = 5,
    MOVES = 3,
    RACES = 300,
    ALLOWANCE_MS = 500,
};

static const char *const solution[MOVES] = {"left", "up", "left"};

struct racer {
    struct actor *actor;
    bool sends_times;
    int gaps_ms[MOVES];
    int arrives_ms[MOVES];
    int fair_ms;
};

static void plan(struct racer *racer, struct rng *rng)
{
    int delay_ms = rng_below(rng, ALLOWANCE_MS - 40);
    int own_ms = 0;
    int arrives_ms = 0;
    for (int i = 0; i < MOVES; i++) {
        own_ms += racer->gaps_ms[i] = rng_below(rng, 200);
        int unqueued_ms = own_ms + delay_ms + rng_below(rng, 41);
        racer->arrives_ms[i] = arrives_ms = unqueued_ms > arrives_ms ? unqueued_ms : arrives_ms;
    }
    racer->fair_ms = racer->sends_times ? own_ms : arrives_ms;
}

static void move_if_due(struct stage *stage, const struct racer *racer, int ms)
{
    for (int i = 0; i < MOVES; i++) {
        if (racer->arrives_ms[i] != ms)
            continue;
        struct short_text gap = short_text(",\"gaps_ms\":[%d]", racer->gaps_ms[i]);
        const char *format = "{\"type\":\"move\",\"dir\":\"%s\"%s}";
        stage_send(stage, racer->actor,
                   short_text(format, solution[i], racer->sends_times ? gap.text : "").text);
    }
}

static int number(const cJSON *message, const char *name)
{
    return cJSON_GetObjectItem(message, name)->valueint;
}

// The watcher hears each place once, in the order of the times, and no later than it must.
static void check_news(struct actor *watcher, const struct racer *racers, int ms, int *placed,
                       int *last_ms)
{
    for (cJSON *message = NULL; (message = actor_read(watcher)); cJSON_Delete(message)) {
        if (strcmp(cJSON_GetObjectItem(message, "type")->valuestring, "solved") != 0)
            continue;
        const struct racer *racer =
            &racers[cJSON_GetObjectItem(message, "name")->valuestring[0] - 'a'];
        assert_int_equal(number(message, "place"), ++*placed);
        assert_int_equal(number(message, "total_ms"), racer->fair_ms);
        assert_int_equal(number(message, "lag_ms"), racer->arrives_ms[MOVES - 1] - racer->fair_ms);
        assert_in_range(racer->fair_ms, *last_ms, ms);
        assert_true(ms <= racer->fair_ms + ALLOWANCE_MS);
        *last_ms = racer->fair_ms;
    }
}

static void race(struct stage *stage, struct racer *racers, struct actor *watcher, struct rng *rng)
{
    for (int i = 0; i < RACERS; i++)
        plan(&racers[i], rng);
    stage_send(
        stage, racers[0].actor,
        "{\"type\":\"setup\",\"size\":3,\"shuffle\":3,\"seed\":\"pizza\",\"countdown_ms\":0}");
    stage_send(stage, racers[0].actor, "{\"type\":\"start\"}");
    int placed = 0;
    int last_ms = 0;
    for (int ms = 0; ms < 200 * MOVES + ALLOWANCE_MS; ms++) {
        for (int i = 0; i < RACERS; i++)
            move_if_due(stage, &racers[i], ms);
        check_news(watcher, racers, ms, &placed, &last_ms);
        stage_wait(stage, 1);
        check_news(watcher, racers, ms + 1, &placed, &last_ms);
    }
    assert_int_equal(placed, RACERS);
}

static void links_change_no_time_and_no_place(void **state)
{
    (void)state;
    struct stage *stage = stage_create(1);
    struct rng rng = {7};
    struct racer racers[RACERS];
    for (int i = 0; i < RACERS; i++) {
        struct actor *actor = stage_actor(stage, (char[]){(char)('a' + i), '\0'});
        racers[i] = (struct racer){actor, .sends_times = i > 0};
        stage_connect(stage, actor);
        stage_send(stage, actor, short_text("name %s", actor->name).text);
        stage_send(stage, actor, "join r");
        if (racers[i].sends_times)
            stage_send(stage, actor, "ping lag_ms 100");
    }
    struct actor *watcher = stage_actor(stage, "watcher");
    stage_connect(stage, watcher);
    stage_send(stage, watcher, "{\"type\":\"join\",\"room\":\"r\",\"watch\":true}");
    for (int i = 0; i < RACES; i++)
        race(stage, racers, watcher, &rng);
    stage_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(links_change_no_time_and_no_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
