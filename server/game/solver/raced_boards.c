#include "server/game/solver/raced_boards.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/rng.h"
#include "common/short_text.h"

enum {
    // This is several times what one machine can hold, so no one of them can crowd out the rest.
    MAX_ELSEWHERE = 250000,
    // Word of a GO takes a moment to arrive, and machines' clocks differ.
    ELSEWHERE_MARGIN_MS = 5000,
    DOUBT_MS = 10000,
    RACES_A_TURN = 64,
};

// All the races on one board.
struct board_races {
    struct index_entry by_board;
    struct heap gos;
};

struct raced_board {
    LIST_ENTRY(raced_board) in_list;
    struct board_races *races;
    struct heap_entry go; // Its key is the time of the GO.

    // These are set only for a race on this machine.
    struct board *start;
    uint64_t number;
    int64_t ends_at;
    // These are set only for a race elsewhere. It expires in case its end is never heard.
    struct index_entry by_name;
    struct alarm expiry;
};

// Two boards with one hash would share their bans, which gives nobody any help.
static struct short_text key_of(const struct board *board)
{
    uint64_t hash = rng_hash(board->tiles, (size_t)board_cells(board) * sizeof *board->tiles);
    return short_text("%" PRIx64 " %d", hash, board->cols);
}

static struct board_races *find_races(const struct raced_boards *boards, const char *key)
{
    struct index_entry *entry = index_find(&boards->by_board, key);
    return entry ? CONTAINER_OF(entry, struct board_races, by_board) : NULL;
}

bool raced_boards_has(const struct raced_boards *boards, const struct board *start,
                      int64_t begun_by)
{
    const struct board_races *races = find_races(boards, key_of(start).text);
    return races && heap_least(&races->gos)->key <= begun_by;
}

static bool is_any_within(const struct raced_boards *boards, struct board *board, int moves)
{
    bool is_found = raced_boards_has(boards, board, INT64_MAX);
    for (enum direction step = 0; !is_found && moves > 0 && step < DIRECTION_COUNT; step++) {
        if (board_move(board, step)) {
            is_found = is_any_within(boards, board, moves - 1);
            board_move(board, direction_opposite(step));
        }
    }
    return is_found;
}

bool raced_boards_has_near(const struct raced_boards *boards, const struct board *board, int moves)
{
    struct board *walked = board_clone(board);
    bool is_found = is_any_within(boards, walked, moves);
    free(walked);
    return is_found;
}

static struct raced_board *create(struct raced_boards *boards, const char *key, int64_t go_at)
{
    struct raced_board *raced = memory_zeroed(sizeof *raced);
    raced->races = find_races(boards, key);
    if (!raced->races) {
        raced->races = memory_zeroed(sizeof *raced->races);
        index_add(&boards->by_board, &raced->races->by_board, key);
    }
    heap_set(&raced->races->gos, &raced->go, go_at);
    return raced;
}

static void destroy(struct raced_boards *boards, struct raced_board *raced)
{
    struct board_races *races = raced->races;
    heap_remove(&races->gos, &raced->go);
    if (races->gos.count == 0) {
        index_remove(&boards->by_board, &races->by_board);
        heap_free(&races->gos);
        free(races);
    }
    free(raced->start);
    free(raced);
}

static void unlist(struct race_list *list, struct raced_board *raced)
{
    if (list->next_due == raced)
        list->next_due = LIST_NEXT(raced, in_list);
    LIST_REMOVE(raced, in_list);
}

static void tell_observer(const struct runtime *runtime, const struct raced_board *raced,
                          int64_t left_ms)
{
    struct race_news news = {raced->number, raced->start, runtime->now - raced->go.key, left_ms};
    runtime->observer.race_changed(runtime->observer.context, &news);
}

struct raced_board *raced_boards_add(struct raced_boards *boards, const struct board *start,
                                     int64_t limit_ms)
{
    struct raced_board *raced = create(boards, key_of(start).text, boards->runtime->now);
    raced->start = board_clone(start);
    raced->number = ++boards->last_number;
    raced->ends_at = boards->runtime->now + limit_ms;
    LIST_INSERT_HEAD(&boards->here.all, raced, in_list);
    tell_observer(boards->runtime, raced, limit_ms);
    return raced;
}

void raced_boards_remove(struct raced_boards *boards, struct raced_board *raced)
{
    tell_observer(boards->runtime, raced, 0);
    unlist(&boards->here, raced);
    destroy(boards, raced);
}

static void repeat_some(struct alarm *turn, void *context)
{
    struct raced_boards *boards = context;
    struct runtime *runtime = boards->runtime;
    for (int i = 0; i < RACES_A_TURN && boards->here.next_due; i++) {
        const struct raced_board *raced = boards->here.next_due;
        boards->here.next_due = LIST_NEXT(raced, in_list);
        if (raced->ends_at > runtime->now)
            tell_observer(runtime, raced, raced->ends_at - runtime->now);
    }
    if (boards->here.next_due)
        alarm_set(&runtime->alarms, turn, runtime->now + 1, repeat_some, boards);
}

void raced_boards_repeat(struct raced_boards *boards)
{
    boards->here.next_due = LIST_FIRST(&boards->here.all);
    repeat_some(&boards->here.next_turn, boards);
}

static void forget(struct raced_boards *boards, struct raced_board *elsewhere)
{
    alarm_cancel(&boards->runtime->alarms, &elsewhere->expiry);
    index_remove(&boards->elsewhere_by_name, &elsewhere->by_name);
    unlist(&boards->elsewhere, elsewhere);
    boards->elsewhere_count--;
    destroy(boards, elsewhere);
}

static void on_expiry(struct alarm *alarm, void *boards)
{
    forget(boards, CONTAINER_OF(alarm, struct raced_board, expiry));
}

// The board is part of a race's name, since a machine of the first release numbers no race.
void raced_boards_hear(struct raced_boards *boards, const char *machine,
                       const struct race_news *news)
{
    struct runtime *runtime = boards->runtime;
    struct short_text key = key_of(news->start);
    struct short_text name = short_text("%" PRIx64 " %s %s", news->number, machine, key.text);
    struct index_entry *known = index_find(&boards->elsewhere_by_name, name.text);
    int64_t go_at = runtime->now - news->age_ms - ELSEWHERE_MARGIN_MS;
    if (known) {
        struct raced_board *before = CONTAINER_OF(known, struct raced_board, by_name);
        go_at = before->go.key < go_at ? before->go.key : go_at;
        forget(boards, before);
    }
    if (news->left_ms == 0 || boards->elsewhere_count >= MAX_ELSEWHERE)
        return;

    struct raced_board *raced = create(boards, key.text, go_at);
    index_add(&boards->elsewhere_by_name, &raced->by_name, name.text);
    LIST_INSERT_HEAD(&boards->elsewhere.all, raced, in_list);
    boards->elsewhere_count++;
    alarm_set(&runtime->alarms, &raced->expiry, runtime->now + news->left_ms, on_expiry, boards);
}

static void forget_some(struct alarm *turn, void *context)
{
    struct raced_boards *boards = context;
    for (int i = 0; i < RACES_A_TURN && boards->elsewhere.next_due; i++)
        forget(boards, boards->elsewhere.next_due);
    if (boards->elsewhere.next_due)
        alarm_set(&boards->runtime->alarms, turn, boards->runtime->now + 1, forget_some, boards);
}

// A race that is heard of again goes to the head of the list, and so is no longer due.
void raced_boards_doubt_elsewhere(struct raced_boards *boards)
{
    struct runtime *runtime = boards->runtime;
    boards->elsewhere.next_due = LIST_FIRST(&boards->elsewhere.all);
    alarm_set(&runtime->alarms, &boards->elsewhere.next_turn, runtime->now + DOUBT_MS, forget_some,
              boards);
}

void raced_boards_forget_elsewhere(struct raced_boards *boards)
{
    boards->elsewhere.next_due = LIST_FIRST(&boards->elsewhere.all);
    while (boards->elsewhere.next_due)
        forget(boards, boards->elsewhere.next_due);
}
