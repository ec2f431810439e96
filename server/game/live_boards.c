#include "server/game/live_boards.h"

#include <stdlib.h>

#include "server/game/world.h"

enum {
    MAX_ELSEWHERE = 20000,
    // News of a GO takes a moment, and machines' clocks differ.
    ELSEWHERE_MARGIN_MS = 5000,
};

struct live_board {
    LIST_ENTRY(live_board) in_all;
    struct board *start;
    int64_t go_at;
    int64_t ends_at;     // of our own
    struct alarm expiry; // set for another machine's, in case its end is never heard
};

static struct live_board *add(struct hub *hub, const struct board *start, int64_t go_at)
{
    struct live_board *live = memory_zeroed(sizeof *live);
    live->start = board_clone(start);
    live->go_at = go_at;
    LIST_INSERT_HEAD(&hub->live_boards.all, live, in_all);
    return live;
}

static void discard(struct live_board *live)
{
    LIST_REMOVE(live, in_all);
    free(live->start);
    free(live);
}

static void tell(struct hub *hub, const struct live_board *live, int64_t left_ms)
{
    if (hub->neighbours.race_changed)
        hub->neighbours.race_changed(hub->neighbours.context, live->start, hub->now - live->go_at,
                                     left_ms);
}

struct live_board *live_boards_begin(struct hub *hub, const struct board *start, int64_t limit_ms)
{
    struct live_board *live = add(hub, start, hub->now);
    live->ends_at = hub->now + limit_ms;
    tell(hub, live, limit_ms);
    return live;
}

void live_boards_end(struct hub *hub, struct live_board *live)
{
    tell(hub, live, 0);
    discard(live);
}

void live_boards_repeat(struct hub *hub)
{
    const struct live_board *live = NULL;
    LIST_FOREACH (live, &hub->live_boards.all, in_all)
        if (live->ends_at > hub->now)
            tell(hub, live, live->ends_at - hub->now);
}

static void on_expiry(struct alarm *alarm, void *context)
{
    struct hub *hub = context;
    alarm_cancel(&hub->alarms, alarm);
    hub->live_boards.elsewhere--;
    discard(CONTAINER_OF(alarm, struct live_board, expiry));
}

// News may be repeated, so a board is listed once, however many races are on it.
void live_boards_hear(struct hub *hub, const struct board *start, int64_t age_ms, int64_t left_ms)
{
    struct live_board *live = NULL;
    LIST_FOREACH (live, &hub->live_boards.all, in_all)
        if (alarm_is_set(&live->expiry) && board_equal(live->start, start))
            break;

    if (live && left_ms == 0) {
        on_expiry(&live->expiry, hub);
    } else if (!live && left_ms > 0 && hub->live_boards.elsewhere < MAX_ELSEWHERE) {
        hub->live_boards.elsewhere++;
        live = add(hub, start, hub->now - age_ms - ELSEWHERE_MARGIN_MS);
        alarm_set(&hub->alarms, &live->expiry, hub->now + left_ms, on_expiry, hub);
    }
}

bool live_boards_has(const struct hub *hub, const struct board *start, int64_t by)
{
    const struct live_board *live = NULL;
    LIST_FOREACH (live, &hub->live_boards.all, in_all)
        if (live->go_at <= by && board_equal(live->start, start))
            return true;
    return false;
}

void live_boards_forget_elsewhere(struct hub *hub)
{
    struct live_board *next = LIST_FIRST(&hub->live_boards.all);
    for (struct live_board *live = next; live; live = next) {
        next = LIST_NEXT(live, in_all);
        if (alarm_is_set(&live->expiry))
            on_expiry(&live->expiry, hub);
    }
}
