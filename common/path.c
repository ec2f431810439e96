#include "common/path.h"

#include <stdlib.h>

#include "common/ascii.h"

static const char letters[DIRECTION_COUNT] = {'U', 'D', 'L', 'R'};

void path_free(struct path *path)
{
    free(path->steps);
    *path = (struct path){0};
}

void path_add(struct path *path, enum direction direction)
{
    if (path->length == path->capacity) {
        path->capacity = path->capacity ? path->capacity * 2 : 32;
        path->steps = memory_resize(path->steps, path->capacity);
    }
    path->steps[path->length++] = (uint8_t)direction;
}

void path_format(const struct path *path, struct buffer *out)
{
    for (size_t start = 0, end = 0; start < path->length; start = end) {
        while (end < path->length && path->steps[end] == path->steps[start])
            end++;
        buffer_add_char(out, letters[path->steps[start]]);
        if (end - start > 1)
            buffer_add_int(out, (int64_t)(end - start));
    }
}

bool path_apply(const struct path *path, struct board *board)
{
    for (size_t i = 0; i < path->length && !board_is_solved(board); i++)
        if (!board_move(board, path->steps[i]))
            return false;
    return true;
}

bool path_read_run(const char **cursor, struct path_run *run)
{
    while (ascii_is_space(**cursor) || **cursor == ',')
        (*cursor)++;

    run->direction = 0;
    while (ascii_lower(letters[run->direction]) != ascii_lower(**cursor))
        if (++run->direction == DIRECTION_COUNT)
            return false;

    const char *end = *cursor + 1;
    run->count = ascii_is_digit(*end) ? ascii_read_number(&end) : 1;
    if (run->count == 0)
        return false;
    *cursor = end;
    return true;
}

bool path_check_notation(const char *text, struct problem *problem)
{
    const char *cursor = text;
    bool has_moves = false;
    for (struct path_run run; path_read_run(&cursor, &run);)
        has_moves = true;

    if (*cursor)
        return REFUSE(problem, ERROR_BAD_REQUEST,
                      "The path cannot be read from character %td, \"%s\". Use U, D, L and R, "
                      "each with an optional count from 1, as in R2ULD.",
                      cursor - text + 1, excerpt_of(cursor).text);
    if (!has_moves)
        return REFUSE(problem, ERROR_BAD_REQUEST, "The path is empty. Give moves, as in R2ULD.");
    return true;
}
