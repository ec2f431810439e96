#include "common/solver/wasted.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/solver/exact.h"

enum {
    NODES_A_POSITION = 50000000,
    // Up to this size a search needs no tables, and is over before they would be ready.
    PLAIN_SEARCH_CELLS = 9,
};

_Static_assert((int)WASTED_MAX_CELLS <= PATTERN_MAX_CELLS, "the proofs need pattern tables");

struct prover {
    struct patterns patterns;
    const uint8_t *tables; // This is NULL for a plain search.
    uint8_t *own_tables;
    struct meter meter;
};

static void choose_tables(struct prover *prover, const struct board *board, const uint8_t *stored)
{
    if (stored && board->rows == 4 && board->cols == 4) {
        prover->patterns = patterns_stored();
        prover->tables = stored;
    } else if (board_cells(board) > PLAIN_SEARCH_CELLS) {
        prover->patterns = patterns_small(board->rows, board->cols);
        prover->tables = prover->own_tables = memory_zeroed(prover->patterns.size);
        // If this is stopped, the meter stays stopped, and the tables are never read.
        patterns_build(&prover->patterns, prover->own_tables, &prover->meter);
    }
}

// `shortest` is for the position after `step`, and becomes one for `board`, which is before it.
static bool step_back(struct prover *prover, const struct board *board, enum direction step,
                      struct path *shortest)
{
    // A search too short to ask the watch still counts, since there may be thousands of them.
    if (!meter_spend(&prover->meter, METER_WORK_PER_ASK))
        return false;
    if (shortest->length > 0 && shortest->steps[0] == direction_opposite(step)) {
        memmove(shortest->steps, shortest->steps + 1, --shortest->length);
        return true;
    }
    path_add(shortest, step);
    memmove(shortest->steps + 1, shortest->steps, shortest->length - 1);
    shortest->steps[0] = (uint8_t)step;
    return prover->tables ? exact_by_patterns(board, &prover->patterns, prover->tables, shortest,
                                              NODES_A_POSITION, &prover->meter)
                          : exact_by_distance(board, shortest, NODES_A_POSITION, &prover->meter);
}

// It walks back from the goal, so that each search begins with a path at most two moves too long.
struct wasted wasted_find(const struct board *start, const struct path *path, const uint8_t *tables,
                          struct solver_watch watch)
{
    if (board_cells(start) > WASTED_MAX_CELLS)
        return (struct wasted){0};
    struct prover prover = {.meter.watch = watch};
    choose_tables(&prover, start, tables);

    struct wasted_move *moves = memory_resize(NULL, (path->length + 1) * sizeof *moves);
    size_t first = path->length;
    struct board *board = board_solved(start->rows, start->cols);
    struct path shortest = {0};
    bool is_proven = true;
    for (size_t i = path->length; is_proven && i-- > 0;) {
        size_t distance_after = shortest.length;
        board_move(board, direction_opposite(path->steps[i]));
        is_proven = step_back(&prover, board, path->steps[i], &shortest);
        if (is_proven && shortest.length > 0 && shortest.length < distance_after) {
            enum direction better = shortest.steps[0];
            moves[--first] =
                (struct wasted_move){i, better, board->tiles[board_source(board, better)]};
        }
    }
    path_free(&shortest);
    free(board);
    free(prover.own_tables);

    size_t count = is_proven ? path->length - first : 0;
    memmove(moves, moves + first, count * sizeof *moves);
    return (struct wasted){is_proven, moves, count};
}
