// Chooses the methods for a board, and how much work each may do (docs/solver.md).
#include "common/solver/solver.h"

#include <stdlib.h>

#include "common/solver/beam.h"
#include "common/solver/construct.h"
#include "common/solver/exact.h"
#include "common/solver/whole.h"

enum {
    ALWAYS_OPTIMAL_CELLS = 12,
    ALWAYS_QUICK_CELLS = 100, // up to here a quick pass is brief, and is finished even when stopped
    GLANCE_NODES = 20000,     // cheaper than building the smallest tables
    GLANCE_WIDTH = 20,
    GLANCE_BEAM_NODES = 2000,
    MIN_WIDTH = 8,
    // On a board this small, further passes hardly ever find anything.
    SMALL_CELLS = 25,
    SMALL_PASSES = 2,
};

// Counts rather than times, so that a board always gets the same answer.
struct budget {
    int64_t distance_nodes;
    int64_t small_pattern_nodes;
    int64_t stored_pattern_nodes;
    int whole_side;  // a remainder this small is searched as a whole
    int whole_nodes; // in each beam for that
    int whole_passes;
    int row_nodes;       // in the beams for all rows, up to 10 by 10
    int large_row_nodes; // the same at 32 by 32, and in proportion between
};

static const struct budget budgets[] = {
    [SOLVER_QUICK] =
        {
            .distance_nodes = 300000,
            .small_pattern_nodes = 300000,
            .stored_pattern_nodes = 500000,
            .whole_side = 6,
            .whole_nodes = 180000,
            .whole_passes = 1,
            .row_nodes = 250000,
            .large_row_nodes = 1300000,
        },
    [SOLVER_BEST] =
        {
            .distance_nodes = 5000000,
            .small_pattern_nodes = 15000000,
            .stored_pattern_nodes = 50000000,
            .whole_side = 8,
            .whole_nodes = 3000000,
            .whole_passes = 4,
            .row_nodes = 7000000,
            .large_row_nodes = 11000000,
        },
};

size_t solver_tables_size(void)
{
    return patterns_stored().size;
}

bool solver_tables_build(uint8_t *tables, struct solver_watch watch)
{
    struct patterns patterns = patterns_stored();
    return patterns_build(&patterns, tables, &(struct meter){.watch = watch});
}

// Takes `path`, and keeps the shorter of the two.
static void keep_shorter(struct path *best, struct path path)
{
    if (path.length < best->length) {
        path_free(best);
        *best = path;
    } else {
        path_free(&path);
    }
}

static struct path solve_plainly(const struct board *board)
{
    struct remainder remainder = remainder_start(board);
    construct_rest(&remainder);
    return remainder_finish(&remainder);
}

static struct path solve_by_beam(const struct board *board, int row_width, struct budget budget,
                                 struct meter *meter)
{
    struct remainder remainder = remainder_start(board);
    while (remainder.board->rows > 2 && !meter->is_stopped) {
        if (remainder.board->rows <= budget.whole_side &&
            whole_solve(&remainder, budget.whole_nodes, budget.whole_passes, meter))
            break;
        if (meter->is_stopped || !beam_place(&remainder, remainder.board->cols, row_width, meter))
            construct_row(&remainder);
        remainder_drop_row(&remainder);
    }
    construct_rest(&remainder);
    return remainder_finish(&remainder);
}

// A beam visits its width in nodes for each move, so the widths follow from the likely moves.
static struct path solve_within(const struct board *board, const struct budget *budget,
                                struct meter *meter)
{
    int cells = board_cells(board);
    struct budget rest = *budget;
    if (board->rows > budget->whole_side || board->cols > budget->whole_side)
        rest.whole_nodes /= 2; // the rows need time too

    if (cells <= SMALL_CELLS && rest.whole_passes > SMALL_PASSES)
        rest.whole_passes = SMALL_PASSES;

    int64_t growth = budget->large_row_nodes - budget->row_nodes;
    int64_t row_nodes = budget->row_nodes + (cells > 100 ? growth * cells / BOARD_MAX_CELLS : 0);
    int likely_moves = cells * (board->rows + board->cols) * 2 / 3 + 100;
    int row_width = (int)(row_nodes / likely_moves);
    return solve_by_beam(board, row_width > MIN_WIDTH ? row_width : MIN_WIDTH, rest, meter);
}

static bool prove_by_small_patterns(const struct board *board, struct path *best, int64_t max_nodes,
                                    struct meter *meter)
{
    struct patterns patterns = patterns_small(board->rows, board->cols);
    uint8_t *tables = memory_zeroed(patterns.size);
    bool is_proven = patterns_build(&patterns, tables, meter) &&
                     exact_by_patterns(board, &patterns, tables, best, max_nodes, meter);
    free(tables);
    return is_proven;
}

// True when it leaves a shortest solution in `best`.
static bool prove(const struct board *board, const struct budget *budget, const uint8_t *tables,
                  struct path *best, struct meter *meter)
{
    if (board_cells(board) > PATTERN_MAX_CELLS)
        return exact_by_distance(board, best, budget->distance_nodes, meter);

    bool has_tables = tables && board->rows == 4 && board->cols == 4;
    if (!has_tables && exact_by_distance(board, best, GLANCE_NODES, meter))
        return true;
    // A short answer in case the proof is stopped. If it is shortest, it spares the last round.
    struct budget glance = {.whole_side = 5, .whole_nodes = GLANCE_BEAM_NODES, .whole_passes = 1};
    keep_shorter(best, solve_by_beam(board, GLANCE_WIDTH, glance, meter));
    if (has_tables) {
        struct patterns patterns = patterns_stored();
        return exact_by_patterns(board, &patterns, tables, best, budget->stored_pattern_nodes,
                                 meter);
    }
    bool must_prove = board_cells(board) <= ALWAYS_OPTIMAL_CELLS;
    return prove_by_small_patterns(board, best,
                                   must_prove ? INT64_MAX : budget->small_pattern_nodes, meter);
}

// Plays the path by the rules, and ends it at the first win.
static void check_path(const struct board *start, struct path *path)
{
    struct board *board = board_clone(start);
    size_t made = 0;
    while (made < path->length && !board_is_solved(board) && board_move(board, path->steps[made]))
        made++;
    if (!board_is_solved(board))
        abort(); // the board was unsolvable, or a method is wrong
    path->length = made;
    free(board);
}

struct solution solver_solve(const struct board *board, enum solver_effort effort,
                             const uint8_t *tables, struct solver_watch watch)
{
    struct solution solution = {.path = solve_plainly(board)};
    if (effort != SOLVER_PLAIN) {
        struct meter meter = {.watch = watch};
        solution.is_optimal = prove(board, &budgets[effort], tables, &solution.path, &meter);
        // The quick answer comes first, so that a short one is at hand if the best is stopped.
        struct meter untimed = {.watch = {watch.is_unwanted, watch.context}};
        struct meter *quick = board_cells(board) <= ALWAYS_QUICK_CELLS ? &untimed : &meter;
        if (!solution.is_optimal && !quick->is_stopped)
            keep_shorter(&solution.path, solve_within(board, &budgets[SOLVER_QUICK], quick));
        if (!solution.is_optimal && !meter.is_stopped && effort == SOLVER_BEST)
            keep_shorter(&solution.path, solve_within(board, &budgets[SOLVER_BEST], &meter));
    }
    check_path(board, &solution.path);
    solution.is_optimal |= solution.path.length == (size_t)board_distance(board);
    return solution;
}
