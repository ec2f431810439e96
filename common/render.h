// Boards, sizes, counts and times as plain text, the same wherever they are shown.
#pragma once

#include <stdbool.h>

#include "common/buffer.h"

#define MS_A_DAY INT64_C(86400000)

// A row a line, with _ for the gap: what is drawn can be pasted back as a layout.
void render_board(struct buffer *out, int rows, int cols, const uint16_t *tiles);

// "3 rows, 3 columns, seed pizza, shuffle 8". `seed` may be NULL, and `shuffle` 0.
void render_deal(struct buffer *out, int64_t rows, int64_t cols, const char *seed, int64_t shuffle);

// ", marathon of 5 boards" or ", relay down to 2 by 2". It adds nothing for a single board.
void render_series(struct buffer *out, int series);

// ", the daily puzzle of 2027-01-31". It adds nothing for NULL.
void render_daily(struct buffer *out, const char *date);

// ", first to 3 wins, fewest moves win". It adds nothing for single races by time.
void render_format(struct buffer *out, int64_t first_to, int64_t races, bool is_by_moves);

// The width of the largest tile's number.
int render_tile_digits(int cells);

// Short enough to return by value, and so to use inside a printf.
struct phrase {
    char text[48];
};

// "7 rows, 9 columns": in words, since "7x9" is read both ways.
struct phrase render_size(int64_t rows, int64_t cols);
// The same, with the series after it.
struct phrase render_size_and_series(int64_t rows, int64_t cols, int series);
// "1 move", "2 moves"
struct phrase render_count(int64_t count, const char *noun);
// "1st", "12th"
struct phrase render_place(int64_t place);
// "3 s", "10 min", or as below when it is not so round
struct phrase render_span(int64_t ms);
// "3 days", "5 hours", "1 minute": to the nearest
struct phrase render_rough_span(int64_t ms);
// "2027-01-31", in UTC
struct phrase render_date(int64_t unix_ms);
// "9.120 s", "1:09.120", "1:01:09.120"
struct phrase render_time(int64_t ms);
