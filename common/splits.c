#include "common/splits.h"

#include <stdlib.h>

enum {
    LAST_ROWS = 2,
    // Within a side this short, both methods make the same moves.
    LAST_SIDE = 3,
};

static int shorter(int one, int other)
{
    return one < other ? one : other;
}

static int count_fringes(const struct board *board)
{
    return shorter(board->rows, board->cols) - LAST_SIDE;
}

static int part_of(const struct board *board, int cell, enum split_method method)
{
    int row = cell / board->cols;
    return method == SPLIT_BY_ROWS ? row : shorter(row, cell % board->cols);
}

static bool is_home(const struct board *board, int cell)
{
    return board->tiles[cell] == cell + 1;
}

static void end_finished_parts(struct splits *splits, int parts, const int *misplaced, size_t moves)
{
    for (int part = 0; part < parts && misplaced[part] == 0; part++)
        if (part == splits->count)
            splits->ends[splits->count++] = moves;
}

struct splits splits_find(const struct board *start, const struct path *path,
                          enum split_method method)
{
    if (count_fringes(start) < 1)
        method = SPLIT_BY_ROWS;
    int parts = method == SPLIT_BY_ROWS ? start->rows - LAST_ROWS : count_fringes(start);
    int misplaced[BOARD_MAX_SIDE] = {0};
    for (int cell = 0; cell < board_cells(start); cell++)
        misplaced[part_of(start, cell, method)] += !is_home(start, cell);

    struct splits splits = {.method = method};
    struct board *board = board_clone(start);
    end_finished_parts(&splits, parts, misplaced, 0);
    for (size_t i = 0; i < path->length && splits.count < parts; i++) {
        int to = board->gap;
        board_move(board, path->steps[i]);
        misplaced[part_of(board, to, method)] -= is_home(board, to);
        misplaced[part_of(board, board->gap, method)] += board->tiles[to] == board->gap + 1;
        end_finished_parts(&splits, parts, misplaced, i + 1);
    }
    free(board);
    splits.ends[splits.count++] = path->length;
    return splits;
}

// Someone who goes by rows finishes the second row long before the left column.
enum split_method splits_method_of(const struct board *start, const struct path *path)
{
    if (count_fringes(start) < 1)
        return SPLIT_BY_ROWS;
    size_t first_fringe = splits_find(start, path, SPLIT_BY_FRINGE).ends[0];
    size_t second_row = splits_find(start, path, SPLIT_BY_ROWS).ends[1];
    return first_fringe < second_row ? SPLIT_BY_FRINGE : SPLIT_BY_ROWS;
}
