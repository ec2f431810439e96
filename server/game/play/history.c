#include "server/game/play/history.h"

#include <stdlib.h>

enum {
    POOL_MAX_MOVES = 64 * 1024 * 1024,
    SMALLEST_LIMIT = 10000,
    LARGEST_LIMIT = 4 * BOARD_MAX_CELLS * 2 * BOARD_MAX_SIDE,
};

// This is kept apart, since few histories need one.
struct pool_entry {
    struct portion portion;
    struct history *history;
};

static void count_in_pool(struct history *history)
{
    if (!history->in_pool)
        history->in_pool = memory_zeroed(sizeof *history->in_pool);
    history->in_pool->history = history;
    shares_take(history->pool, &history->in_pool->portion, history->address,
                (int64_t)history->capacity);
}

// This is over four times what the fastest people need, at every size. A series gets as much for
// each stage, until it has as much as the largest board.
static size_t limit_for(const struct deal *deal)
{
    int each = 4 * deal_length(deal, 0, 1);
    int limit = (each > SMALLEST_LIMIT ? each : SMALLEST_LIMIT) * deal_stages(deal);
    return limit < LARGEST_LIMIT ? (size_t)limit : LARGEST_LIMIT;
}

bool history_add(struct history *history, size_t count, const struct path *made,
                 const struct deal *deal)
{
    size_t length = count + made->length;
    if (length > limit_for(deal))
        return false;
    if (length > history->capacity) {
        history->capacity = length + length / 2 + 16;
        history->moves = memory_resize(history->moves, history->capacity * sizeof *history->moves);
        if (length > HISTORY_ALWAYS_KEPT_MOVES)
            count_in_pool(history);
    }
    for (size_t i = 0; i < made->length; i++)
        history->moves[count + i] = (struct timed_move){.direction = made->steps[i]};
    return true;
}

void history_set_time(struct history *history, size_t move, int64_t ms)
{
    if (history->moves)
        history->moves[move].ms = ms < HISTORY_MAX_MS ? (uint32_t)ms : HISTORY_MAX_MS;
}

void history_free(struct history *history)
{
    if (history->in_pool)
        portion_release(&history->in_pool->portion);
    free(history->in_pool);
    free(history->moves);
    *history = (struct history){.pool = history->pool};
}

void history_set_address(struct history *history, uint64_t address)
{
    history->address = address;
    if (history->in_pool)
        count_in_pool(history);
}

struct history *history_first_to_go(const struct shares *pool)
{
    if (pool->held <= POOL_MAX_MOVES)
        return NULL;
    struct portion *oldest = TAILQ_FIRST(&shares_largest(pool)->portions);
    return CONTAINER_OF(oldest, struct pool_entry, portion)->history;
}

struct path history_path(const struct timed_move *moves, int64_t count)
{
    size_t length = (size_t)count;
    struct path path = {memory_resize(NULL, length + 1), length, length + 1};
    for (size_t i = 0; i < length; i++)
        path.steps[i] = moves[i].direction;
    return path;
}

struct history_text history_describe(const struct timed_move *moves, int64_t count,
                                     struct arena *arena)
{
    size_t length = moves ? (size_t)count : 0;
    int64_t *gaps = arena_take(arena, length * sizeof *gaps);
    for (size_t i = 0; i < length; i++)
        gaps[i] = moves[i].ms - (i > 0 ? moves[i - 1].ms : 0);
    struct path path = history_path(moves, (int64_t)length);
    struct buffer notation = {0};
    path_format(&path, &notation);
    struct history_text text = {arena_copy_text(arena, buffer_text(&notation), notation.length),
                                {gaps, length}};
    buffer_free(&notation);
    path_free(&path);
    return text;
}
