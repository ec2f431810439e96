#include "client/view/canvas.h"

#include <stdlib.h>

#include "protocol/messages/label.h"

static const struct cell blank = {.glyph = " "};

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    free(canvas->sent);
}

static size_t canvas_area(const struct canvas *canvas)
{
    return (size_t)canvas->rows * (size_t)canvas->cols;
}

void canvas_resize(struct canvas *canvas, int rows, int cols)
{
    canvas_free(canvas);
    canvas->rows = rows < CANVAS_MAX_SIDE ? rows : CANVAS_MAX_SIDE;
    canvas->cols = cols < CANVAS_MAX_SIDE ? cols : CANVAS_MAX_SIDE;
    canvas->cells = memory_zeroed(canvas_area(canvas) * sizeof(struct cell));
    canvas->sent = memory_zeroed(canvas_area(canvas) * sizeof(struct cell));
}

void canvas_clear(struct canvas *canvas)
{
    for (size_t i = 0; i < canvas_area(canvas); i++)
        canvas->cells[i] = blank;
}

// The bytes of the first character and of the marks upon it.
static size_t glyph_length(const char *text)
{
    size_t first = label_fit_characters(text, 1);
    return first + label_fit_columns(text + first, 0);
}

int canvas_put(struct canvas *canvas, int row, int col, struct style style, const char *text)
{
    if (!canvas->colour)
        style.ink = style.paper = 0;
    for (; *text; text += glyph_length(text)) {
        struct cell cell = {.style = style};
        size_t length = glyph_length(text);
        memcpy(cell.glyph, text,
               length < sizeof cell.glyph ? length : label_fit_characters(text, 1));
        label_scrub(cell.glyph, false); // text that was cut may end in half a character

        int width = label_columns(cell.glyph);
        if (row >= 0 && row < canvas->rows && col >= 0 && col + width <= canvas->cols)
            for (int i = 0; i < width; i++)
                canvas->cells[row * canvas->cols + col + i] =
                    i == 0 ? cell : (struct cell){.style = style};
        col += width;
    }
    return col;
}

void canvas_repeat(struct canvas *canvas, int row, int col, int count, struct style style,
                   const char *glyph)
{
    for (int i = 0; i < count; i++)
        canvas_put(canvas, row, col + i, style, glyph);
}

static void write_style(struct style style, struct buffer *out)
{
    buffer_printf(out, "\033[0%s%s", style.bold ? ";1" : "", style.reverse ? ";7" : "");
    if (style.ink)
        buffer_printf(out, ";38;5;%d", style.ink);
    if (style.paper)
        buffer_printf(out, ";48;5;%d", style.paper);
    buffer_add_char(out, 'm');
}

static void write_row(const struct cell *cells, int cols, struct buffer *out)
{
    int used = cols;
    while (used > 0 && memcmp(&cells[used - 1], &blank, sizeof blank) == 0)
        used--;

    struct style style = blank.style;
    for (int col = 0; col < used; col++) {
        if (memcmp(&style, &cells[col].style, sizeof style) != 0)
            write_style(cells[col].style, out);
        style = cells[col].style;
        buffer_add_text(out, cells[col].glyph);
    }
    // Erasing from the last column would take its character too.
    buffer_add_text(out, used < cols ? "\033[0m\033[K" : "\033[0m");
}

void canvas_flush(struct canvas *canvas, struct buffer *out)
{
    size_t row_bytes = (size_t)canvas->cols * sizeof(struct cell);
    for (int row = 0; row < canvas->rows; row++) {
        size_t start = (size_t)row * (size_t)canvas->cols;
        if (memcmp(canvas->cells + start, canvas->sent + start, row_bytes) == 0)
            continue;
        memcpy(canvas->sent + start, canvas->cells + start, row_bytes);
        buffer_printf(out, "\033[%dH", row + 1);
        write_row(canvas->cells + start, canvas->cols, out);
    }
}
