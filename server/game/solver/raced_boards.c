#include "server/game/solver/raced_boards.h"

#include <stdlib.h>

enum {
    MAX_ELSEWHERE = 20000,
    // Word of a GO takes a moment to arrive, and machines' clocks differ.
    ELSEWHERE_MARGIN_MS = 5000,
};

struct raced_board {
    LIST_ENTRY(raced_board) in_all;
    struct board *start;
    int64_t go_at;
    int64_t ends_at;     // This is set only for a race on this machine.
    struct alarm expiry; // This is set only for a race elsewhere, in case its end is never heard.
};

static struct raced_board *add(struct raced_boards *boards, const struct board *start,
                               int64_t go_at)
{
    struct raced_board *raced = memory_zeroed(sizeof *raced);
    raced->start = board_clone(start);
    raced->go_at = go_at;
    LIST_INSERT_HEAD(&boards->all, raced, in_all);
    return raced;
}

static void discard(struct raced_board *raced)
{
    LIST_REMOVE(raced, in_all);
    free(raced->start);
    free(raced);
}

static void tell_observer(const struct runtime *runtime, const struct raced_board *raced,
                          int64_t left_ms)
{
    runtime->observer.race_changed(runtime->observer.context, raced->start,
                                   runtime->now - raced->go_at, left_ms);
}

struct raced_board *raced_boards_add(struct raced_boards *boards, const struct board *start,
                                     int64_t limit_ms)
{
    struct raced_board *raced = add(boards, start, boards->runtime->now);
    raced->ends_at = boards->runtime->now + limit_ms;
    tell_observer(boards->runtime, raced, limit_ms);
    return raced;
}

void raced_boards_remove(struct raced_boards *boards, struct raced_board *raced)
{
    tell_observer(boards->runtime, raced, 0);
    discard(raced);
}

bool raced_boards_has(const struct raced_boards *boards, const struct board *start,
                      int64_t begun_by)
{
    const struct raced_board *raced = NULL;
    LIST_FOREACH (raced, &boards->all, in_all)
        if (raced->go_at <= begun_by && board_equal(raced->start, start))
            return true;
    return false;
}

static void forget(struct raced_boards *boards, struct raced_board *elsewhere)
{
    alarm_cancel(&boards->runtime->alarms, &elsewhere->expiry);
    boards->elsewhere_count--;
    discard(elsewhere);
}

static void on_expiry(struct alarm *alarm, void *boards)
{
    forget(boards, CONTAINER_OF(alarm, struct raced_board, expiry));
}

// Machines repeat themselves, so a board is listed once, however many races are on it.
void raced_boards_hear(struct raced_boards *boards, const struct board *start, int64_t age_ms,
                       int64_t left_ms)
{
    struct runtime *runtime = boards->runtime;
    struct raced_board *raced = NULL;
    LIST_FOREACH (raced, &boards->all, in_all)
        if (alarm_is_set(&raced->expiry) && board_equal(raced->start, start))
            break;

    if (raced && left_ms == 0) {
        forget(boards, raced);
    } else if (!raced && left_ms > 0 && boards->elsewhere_count < MAX_ELSEWHERE) {
        boards->elsewhere_count++;
        raced = add(boards, start, runtime->now - age_ms - ELSEWHERE_MARGIN_MS);
        alarm_set(&runtime->alarms, &raced->expiry, runtime->now + left_ms, on_expiry, boards);
    }
}

void raced_boards_repeat(struct raced_boards *boards)
{
    const struct runtime *runtime = boards->runtime;
    const struct raced_board *raced = NULL;
    LIST_FOREACH (raced, &boards->all, in_all)
        if (raced->ends_at > runtime->now)
            tell_observer(runtime, raced, raced->ends_at - runtime->now);
}

void raced_boards_forget_elsewhere(struct raced_boards *boards)
{
    struct raced_board *next = LIST_FIRST(&boards->all);
    for (struct raced_board *raced = next; raced; raced = next) {
        next = LIST_NEXT(raced, in_all);
        if (alarm_is_set(&raced->expiry))
            forget(boards, raced);
    }
}
