#include "server/admin/drain.h"

#include "common/ascii.h"
#include "common/render.h"
#include "common/short_text.h"
#include "server/admin/handlers.h"
#include "server/net/net.h"
#include "server/os/clock.h"
#include "server/os/log.h"

enum {
    DEFAULT_LIMIT_SECONDS = 15 * 60,
    // Racers who have all dropped get this long to come back.
    UNATTENDED_MS = 30 * 1000,
    // The last finishers get this long to hear that their results are saved.
    SAVING_MS = 2 * 1000,
    LOOK_INTERVAL_MS = 200,
};

void drain_init(struct drain *drain, uv_loop_t *loop)
{
    uv_timer_init(loop, &drain->timer);
    drain->timer.data = drain;
}

void drain_close(struct drain *drain)
{
    uv_close((uv_handle_t *)&drain->timer, NULL);
}

static struct relayed_racers count_relayed(const struct drain *drain)
{
    const struct request_router *router = drain->net->router;
    return router ? router->count_racers(router->context) : (struct relayed_racers){0};
}

// Returns NULL while the drain must go on.
static const char *reason_to_stop(struct drain *drain, int64_t now)
{
    struct race_count races = hub_count_races(drain->net->hub);
    struct relayed_racers relayed = count_relayed(drain);
    if (races.attended > 0 || relayed.in_reach > 0)
        drain->attended_at = now;
    if (races.in_all > 0)
        drain->racing_at = now;

    if (races.in_all == 0 && relayed.in_all == 0) {
        bool is_saving = hub_census(drain->net->hub).unsaved_bytes > 0;
        return is_saving && now < drain->racing_at + SAVING_MS ? NULL : "no race is under way";
    }
    if (now >= drain->attended_at + UNATTENDED_MS)
        return "the last racers have not come back";
    return now >= drain->ends_at ? "its time is up" : NULL;
}

static void on_look(uv_timer_t *timer)
{
    struct drain *drain = timer->data;
    const char *reason = reason_to_stop(drain, clock_now());
    if (!reason)
        return;
    log_line(LOG_INFO, "stopping after the drain: %s", reason);
    drain->stop_server(drain->context);
}

static void begin(struct drain *drain, int64_t now)
{
    drain->has_begun = true;
    drain->attended_at = drain->racing_at = now;
    hub_drain(drain->net->hub, now);
    const struct request_router *router = drain->net->router;
    if (router)
        router->drain(router->context);
    uv_timer_start(&drain->timer, on_look, LOOK_INTERVAL_MS, LOOK_INTERVAL_MS);
}

// A later command joins the drain, and may give it a new limit.
void run_drain(struct caller *caller)
{
    struct drain *drain = caller->desk->drain;
    const char *word = caller->words[1];
    int64_t seconds = DEFAULT_LIMIT_SECONDS;
    if (word && (!ascii_parse_number(word, &seconds) || seconds > LIMIT_MAX_MS / 1000)) {
        caller_fail(caller, "drain takes a number of seconds from 0 to %d, not \"%s\".",
                    LIMIT_MAX_MS / 1000, word);
        return;
    }
    int64_t now = clock_now();
    if (word || !drain->has_begun)
        drain->ends_at = now + seconds * 1000;
    if (!drain->has_begun)
        begin(drain, now);

    int64_t left_ms = drain->ends_at > now ? (drain->ends_at - now) / 1000 * 1000 : 0;
    int relayed = count_relayed(drain).in_all;
    struct short_text more =
        short_text(" here, and for %s in other nodes' races", render_count(relayed, "player").text);
    caller_print(caller, "Draining: waiting at most %s for %s%s. Ctrl-C does not call it off.",
                 render_span(left_ms).text,
                 render_count(hub_count_races(drain->net->hub).in_all, "race").text,
                 relayed > 0 ? more.text : "");
    caller->awaits_exit = true;
    caller_continue(caller, NULL);
}
