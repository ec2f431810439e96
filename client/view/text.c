#include "client/view/text.h"

#include "common/ascii.h"
#include "common/short_text.h"
#include "protocol/messages/label.h"

enum {
    LETTER_ROWS = 5,
    LETTER_COLS = 4,
    MAX_LETTER_SCALE = 4,
};

const struct style style_normal = {0};
const struct style style_strong = {.bold = true};
const struct style style_quiet = {.ink = 244};
const struct style style_warning = {.ink = 167, .bold = true};
const struct style style_triumph = {.ink = 36, .bold = true};

int area_centre(struct area area, int width)
{
    return area.left + (width < area.cols ? (area.cols - width) / 2 : 0);
}

void put_centred(struct canvas *canvas, struct area area, int row, struct style style,
                 const char *text)
{
    static const char ellipsis[] = " ...";
    struct buffer line = {0};
    buffer_add_text(&line, text);
    if (label_columns(text) > area.cols) {
        line.length = label_fit_columns(text, area.cols - label_columns(ellipsis));
        while (line.length > 0 && text[line.length] != ' ')
            line.length--;
        buffer_add_text(&line, ellipsis);
    }
    const char *fitted = buffer_text(&line);
    canvas_put(canvas, row, area_centre(area, label_columns(fitted)), style, fitted);
    buffer_free(&line);
}

static void put_bytes(struct canvas *canvas, int row, int col, struct style style, const char *text,
                      size_t length)
{
    struct buffer part = {0};
    buffer_add(&part, text, length);
    canvas_put(canvas, row, col, style, buffer_text(&part));
    buffer_free(&part);
}

void put_tagged(struct canvas *canvas, struct area line, struct style style, const char *name,
                const char *tag)
{
    int width = line.cols - (*tag ? label_columns(tag) + 1 : 0);
    int used = label_columns(name) < width ? label_columns(name) : width;
    bool is_cut = label_columns(name) > width && width > 1;
    put_bytes(canvas, line.top, line.left, style, name,
              label_fit_columns(name, width > 0 ? width - is_cut : 0));
    if (is_cut)
        canvas_put(canvas, line.top, line.left + width - 1, style, canvas->unicode ? "…" : "~");
    if (used >= 0)
        canvas_put(canvas, line.top, line.left + used + 1, style_quiet, tag);
}

void put_right(struct canvas *canvas, int row, int end, struct style style, const char *text)
{
    canvas_put(canvas, row, end - label_columns(text), style, text);
}

void put_stage(struct canvas *canvas, int row, int end, int stage, int stages)
{
    struct short_text text = short_text("board %d of %d", stage + 1, stages);
    if (label_columns(text.text) > end)
        text = short_text("%d/%d", stage + 1, stages);
    if (stages > 1 && label_columns(text.text) <= end)
        put_right(canvas, row, end, style_triumph, text.text);
}

static size_t line_length(const char *text, int width)
{
    size_t fits = label_fit_columns(text, width);
    size_t whole = strcspn(text, "\n");
    if (whole <= fits)
        return whole;
    for (size_t length = fits; length > fits / 2; length--)
        if (text[length] == ' ')
            return length;
    // A word as long as a solution has to be broken, but not between a letter and its count.
    while (fits > 0 && ascii_is_digit(text[fits]) && (int)fits > width / 2)
        fits--;
    return fits > 0 ? fits : label_fit_characters(text, 1);
}

int put_wrapped(struct canvas *canvas, struct area area, int row, struct style style,
                const char *text)
{
    int used = 0;
    for (; *text; used++) {
        size_t length = line_length(text, area.cols);
        if (canvas && row + used >= area.top && row + used < area.top + area.rows)
            put_bytes(canvas, row + used, area.left, style, text, length);
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
    return used;
}

static bool letter_has_dot(char letter, int row, int col)
{
    // A hexadecimal digit a row, from the top.
    static const char letters[] = "0123456789GO!";
    static const uint32_t shapes[] = {0xf999f, 0x26227, 0xf1f8f, 0xf171f, 0x99f11, 0xf8f1f, 0xf8f9f,
                                      0xf1244, 0xf9f9f, 0xf9f1f, 0x78b97, 0x69996, 0x44404};
    const char *known = strchr(letters, letter);
    int bit = (LETTER_ROWS - row) * LETTER_COLS - 1 - col;
    return known && col < LETTER_COLS && (shapes[known - letters] >> bit & 1U);
}

void put_large(struct canvas *canvas, struct area area, uint8_t colour, const char *text)
{
    int dots = (int)strlen(text) * (LETTER_COLS + 1) - 1;
    int scale = MAX_LETTER_SCALE;
    while (scale > 0 && (scale * LETTER_ROWS > area.rows || 2 * scale * dots > area.cols))
        scale--;
    if (scale == 0) {
        put_centred(canvas, area, area.top + area.rows / 2, (struct style){colour, .bold = true},
                    text);
        return;
    }
    int top = area.top + (area.rows - scale * LETTER_ROWS) / 2;
    int left = area_centre(area, 2 * scale * dots);
    for (int row = 0; row < scale * LETTER_ROWS; row++)
        for (int dot = 0; dot < dots; dot++)
            if (letter_has_dot(text[dot / (LETTER_COLS + 1)], row / scale, dot % (LETTER_COLS + 1)))
                canvas_repeat(canvas, top + row, left + 2 * scale * dot, 2 * scale,
                              (struct style){colour}, canvas->unicode ? "█" : "#");
}
