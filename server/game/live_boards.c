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

struct live_board *live_boards_begin(struct hub *hub, const struct board *start, int64_t limit_ms)
{
    if (hub->neighbours.race_changed)
        hub->neighbours.race_changed(hub->neighbours.context, start, limit_ms);
    return add(hub, start, hub->now);
}

void live_boards_end(struct hub *hub, struct live_board *live)
{
    if (hub->neighbours.race_changed)
        hub->neighbours.race_changed(hub->neighbours.context, live->start, 0);
    discard(live);
}

static void on_expiry(struct alarm *alarm, void *context)
{
    struct hub *hub = context;
    alarm_cancel(&hub->alarms, alarm);
    hub->live_boards.elsewhere--;
    discard(CONTAINER_OF(alarm, struct live_board, expiry));
}

void live_boards_hear(struct hub *hub, const struct board *start, int64_t limit_ms)
{
    struct live_board *live = NULL;
    if (limit_ms == 0) {
        LIST_FOREACH (live, &hub->live_boards.all, in_all)
            if (alarm_is_set(&live->expiry) && board_equal(live->start, start))
                break;
        if (live)
            on_expiry(&live->expiry, hub);
    } else if (hub->live_boards.elsewhere < MAX_ELSEWHERE) {
        hub->live_boards.elsewhere++;
        live = add(hub, start, hub->now - ELSEWHERE_MARGIN_MS);
        alarm_set(&hub->alarms, &live->expiry, hub->now + limit_ms, on_expiry);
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

void live_boards_free(struct hub *hub)
{
    struct live_board *next = LIST_FIRST(&hub->live_boards.all);
    for (struct live_board *live = next; live; live = next) {
        next = LIST_NEXT(live, in_all);
        on_expiry(&live->expiry, hub);
    }
}
