#include "server/game/records/result.h"

#include <stdlib.h>

struct result result_clone(const struct result *result)
{
    struct result clone = *result;
    if (result->start)
        clone.start = board_clone(result->start);
    if (result->history)
        clone.history =
            memory_copy(result->history, (size_t)result->moves * sizeof *result->history);
    return clone;
}

void result_free(struct result *result)
{
    free(result->start);
    free(result->history);
    *result = (struct result){0};
}

bool result_is_sound(const struct result *result, bool is_solved)
{
    if (!result->start || (!result->history && result->moves > 0))
        return false;
    struct board *board = board_clone(result->start);
    bool is_sound = board_is_solvable(board);
    for (int64_t i = 0; is_sound && i < result->moves; i++)
        is_sound = !board_is_solved(board) && board_move(board, result->history[i].direction);
    is_sound = is_sound && board_is_solved(board) == is_solved;
    free(board);
    return is_sound;
}
