// Boards, sizes, counts and times as plain text, the same wherever they are shown.
#pragma once

#include "common/buffer.h"

// A row a line, with _ for the gap: what is drawn can be pasted back as a layout.
void render_board(struct buffer *out, int rows, int cols, const uint16_t *tiles);

// The width of the largest tile's number.
int render_tile_digits(int cells);

// Short enough to return by value, and so to use inside a printf.
struct phrase {
    char text[48];
};

// "7 rows, 9 columns": in words, since "7x9" is read both ways.
struct phrase render_size(int64_t rows, int64_t cols);
// "1 move", "2 moves"
struct phrase render_count(int64_t count, const char *noun);
// "9.120 s", "1:09.120", "1:01:09.120"
struct phrase render_time(int64_t ms);
