#include "common/render.h"

#include "common/deal.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/board.h"

int render_tile_digits(int cells)
{
    int digits = 1;
    for (int largest = cells - 1; largest >= 10; largest /= 10)
        digits++;
    return digits;
}

void render_board(struct buffer *out, int rows, int cols, const uint16_t *tiles)
{
    int digits = render_tile_digits(rows * cols);
    int width = digits + (digits < 3 ? 2 : 1);
    for (int cell = 0; cell < rows * cols; cell++) {
        if (tiles[cell] == BOARD_GAP)
            buffer_printf(out, "%*s", width, "_");
        else
            buffer_printf(out, "%*d", width, tiles[cell]);
        if (cell % cols == cols - 1)
            buffer_add_char(out, '\n');
    }
}

void render_deal(struct buffer *out, int64_t rows, int64_t cols, const char *seed, int64_t shuffle)
{
    buffer_add_text(out, render_size(rows, cols).text);
    if (seed)
        buffer_printf(out, strchr(seed, ' ') ? ", seed \"%s\"" : ", seed %s", seed);
    if (shuffle)
        buffer_printf(out, ", shuffle %" PRId64, shuffle);
}

void render_series(struct buffer *out, int series)
{
    if (series == SERIES_RELAY)
        buffer_add_text(out, ", relay down to 2 by 2");
    else if (series != SERIES_NONE)
        buffer_printf(out, ", marathon of %d boards", series);
}

void render_daily(struct buffer *out, const char *date)
{
    if (date)
        buffer_printf(out, ", the daily puzzle of %s", date);
}

struct phrase render_size(int64_t rows, int64_t cols)
{
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%d rows, %d columns", (int)rows, (int)cols);
    return phrase;
}

struct phrase render_size_and_series(int64_t rows, int64_t cols, int series)
{
    struct buffer text = {0};
    render_deal(&text, rows, cols, NULL, 0);
    render_series(&text, series);
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%s", buffer_text(&text));
    buffer_free(&text);
    return phrase;
}

struct phrase render_count(int64_t count, const char *noun)
{
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%" PRId64 " %s%s", count, noun,
             count == 1 ? "" : "s");
    return phrase;
}

struct phrase render_place(int64_t place)
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    int64_t ending = place % 10 < 4 && place / 10 % 10 != 1 ? place % 10 : 0;
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%" PRId64 "%s", place, endings[ending]);
    return phrase;
}

struct phrase render_span(int64_t ms)
{
    struct phrase phrase = render_time(ms);
    if (ms > 0 && ms % 60000 == 0)
        snprintf(phrase.text, sizeof phrase.text, "%" PRId64 " min", ms / 60000);
    else if (ms % 1000 == 0)
        snprintf(phrase.text, sizeof phrase.text, "%" PRId64 " s", ms / 1000);
    return phrase;
}

struct phrase render_rough_span(int64_t ms)
{
    int64_t minutes = (ms + 30000) / 60000;
    int64_t hours = (minutes + 30) / 60;
    if (hours >= 48)
        return render_count((hours + 12) / 24, "day");
    return minutes >= 60 ? render_count(hours, "hour")
                         : render_count(minutes > 1 ? minutes : 1, "minute");
}

struct phrase render_time(int64_t ms)
{
    int thousandths = (int)(ms % 1000);
    int seconds = (int)(ms / 1000 % 60);
    int minutes = (int)(ms / 60000 % 60);
    int hours = (int)(ms / 3600000);

    struct phrase phrase;
    if (hours > 0)
        snprintf(phrase.text, sizeof phrase.text, "%d:%02d:%02d.%03d", hours, minutes, seconds,
                 thousandths);
    else if (minutes > 0)
        snprintf(phrase.text, sizeof phrase.text, "%d:%02d.%03d", minutes, seconds, thousandths);
    else
        snprintf(phrase.text, sizeof phrase.text, "%d.%03d s", seconds, thousandths);
    return phrase;
}

static int days_in_month(int year, int month)
{
    static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return lengths[month] + (month == 1 && is_leap);
}

struct phrase render_date(int64_t unix_ms)
{
    int64_t day = unix_ms > 0 ? unix_ms / MS_A_DAY : 0;
    int year = 1970;
    int month = 0;
    while (day >= days_in_month(year, month)) {
        day -= days_in_month(year, month);
        month = (month + 1) % 12;
        year += month == 0;
    }
    struct phrase date;
    snprintf(date.text, sizeof date.text, "%04d-%02d-%02d", year, month + 1, (int)day + 1);
    return date;
}

void render_format(struct buffer *out, int64_t first_to, int64_t races, bool is_by_moves)
{
    if (first_to)
        buffer_printf(out, ", first to %s", render_count(first_to, "win").text);
    if (races)
        buffer_printf(out, ", a match of %s", render_count(races, "race").text);
    if (is_by_moves)
        buffer_add_text(out, ", fewest moves win");
}
