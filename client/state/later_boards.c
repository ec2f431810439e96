#include "client/state/later_boards.h"

#include <stdlib.h>

void later_boards_clear(struct later_boards *later)
{
    for (int i = 0; i < MARATHON_MAX; i++)
        free(later->after[i]);
    *later = (struct later_boards){0};
}

void later_boards_take(struct later_boards *later, int stage, struct list upcoming)
{
    const struct stage_board *next = upcoming.items;
    struct problem problem;
    for (size_t i = 0; i < upcoming.count && stage < MARATHON_MAX - 1; i++, stage++) {
        free(later->after[stage]);
        later->after[stage] = board_from_tiles((int)next[i].rows, (int)next[i].cols,
                                               next[i].tiles.cells, next[i].tiles.count, &problem);
    }
}

void later_boards_advance(const struct later_boards *later, struct board **board, int *stage)
{
    if (!later->after[*stage] || !board_is_solved(*board))
        return;
    free(*board);
    *board = board_clone(later->after[(*stage)++]);
}

struct board *later_boards_play(const struct later_boards *later, const struct board *first,
                                struct path path, int *stage)
{
    struct board *board = board_clone(first);
    *stage = 0;
    for (size_t i = 0; i < path.length; i++) {
        if (board_is_solved(board) || !board_move(board, path.steps[i])) {
            free(board);
            return NULL;
        }
        later_boards_advance(later, &board, stage);
    }
    return board;
}

struct path later_boards_read_path(const char *notation, size_t most)
{
    struct path path = {0};
    for (struct path_run run; path_read_run(&notation, &run);)
        while (run.count-- > 0 && path.length < most)
            path_add(&path, run.direction);
    return path;
}
