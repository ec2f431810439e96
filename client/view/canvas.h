// A window's worth of character cells. Only the rows that changed are sent, so nothing flickers.
#pragma once

#include <stdbool.h>

#include "common/buffer.h"

enum {
    CANVAS_MAX_SIDE = 1000
};

// Colours are from the 256-colour palette, except that 0 is the terminal's own.
struct style {
    uint8_t ink;
    uint8_t paper;
    bool bold;
    bool reverse;
};

struct cell {
    char glyph[16]; // a character and its marks; empty for the right half of a wide one
    struct style style;
};

struct area {
    int top;
    int left;
    int rows;
    int cols;
};

// A zeroed canvas has no size yet.
struct canvas {
    int rows;
    int cols;
    bool colour;
    bool unicode;
    struct cell *cells; // owned
    struct cell *sent;  // owned: what the terminal shows
};

void canvas_free(struct canvas *canvas);

static inline struct area canvas_whole(const struct canvas *canvas)
{
    return (struct area){0, 0, canvas->rows, canvas->cols};
}

// This also forgets what the terminal shows, so the next flush sends every row.
void canvas_resize(struct canvas *canvas, int rows, int cols);
void canvas_clear(struct canvas *canvas);

// These clip to the canvas. canvas_put returns the column after the text.
int canvas_put(struct canvas *canvas, int row, int col, struct style style, const char *text);
void canvas_repeat(struct canvas *canvas, int row, int col, int count, struct style style,
                   const char *glyph);

// Adds the escape sequences that bring the terminal up to date.
void canvas_flush(struct canvas *canvas, struct buffer *out);
