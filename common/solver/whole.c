#include "common/solver/whole.h"

#include "common/solver/beam.h"

// Makes the first `kept` moves of the path, and searches on from there.
static bool search_from(const struct board *board, struct path *path, size_t kept, int nodes,
                        struct meter *meter)
{
    struct remainder trial = remainder_start(board);
    for (size_t i = 0; i < kept; i++)
        remainder_move(&trial, path->steps[i]);
    // A beam visits its width in nodes for each move.
    int likely_moves =
        kept > 0 ? (int)(path->length - kept) : board_distance(board) * 3 / 2 + board_cells(board);
    bool is_solved = beam_place(&trial, board_cells(board) - 1, 1 + nodes / likely_moves, meter);
    struct path found = remainder_finish(&trial);
    if (path->length == 0 || (is_solved && found.length < path->length)) {
        path_free(path);
        *path = found;
    } else {
        path_free(&found);
    }
    return is_solved;
}

// A beam wastes most moves near the end, where its estimate says least. Searching a shorter ending
// again buys a wider beam for the same work, and gains more than widening the first pass would.
bool whole_solve(struct remainder *remainder, int nodes, int passes, struct meter *meter)
{
    struct path path = {0};
    bool is_solved = search_from(remainder->board, &path, 0, nodes, meter);
    size_t ending = path.length;
    for (int pass = 1; pass < passes && is_solved && !meter->is_stopped; pass++) {
        ending = (ending < path.length ? ending : path.length) * 3 / 4;
        if (ending > 0)
            search_from(remainder->board, &path, path.length - ending, nodes, meter);
    }
    for (size_t i = 0; i < path.length; i++)
        remainder_move(remainder, path.steps[i]);
    path_free(&path);
    return is_solved;
}
