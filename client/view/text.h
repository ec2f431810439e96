// The words on the screen: their styles, and how they are fitted.
#pragma once

#include "client/view/canvas.h"

extern const struct style style_normal;
extern const struct style style_strong;
extern const struct style style_quiet;
extern const struct style style_warning;
extern const struct style style_triumph;

// For a count to zero, which never shows 0.
static inline int64_t seconds_until(int64_t then, int64_t now)
{
    return then > now ? (then - now + 999) / 1000 : 1;
}

// The column at which something so wide is centred.
int area_centre(struct area area, int width);

// Text that is too long is cut between words: half a seed or a time would mislead.
void put_centred(struct canvas *canvas, struct area area, int row, struct style style,
                 const char *text);

// A name and a quiet tag, which may be empty. The name gives way first, and shows that it is cut.
void put_tagged(struct canvas *canvas, struct area line, struct style style, const char *name,
                const char *tag);

// "board 2 of 5", to the left of a board's counters. It puts nothing for a single board.
void put_stage(struct canvas *canvas, int row, int end, int stage, int stages);

// Ends just before `end`.
void put_right(struct canvas *canvas, int row, int end, struct style style, const char *text);

// Wraps between words from `row` on, and clips to the area. Returns the rows that it takes; without
// a canvas it only counts them.
int put_wrapped(struct canvas *canvas, struct area area, int row, struct style style,
                const char *text);

// Digits and "GO!" in block letters as large as the area allows, centred in it.
void put_large(struct canvas *canvas, struct area area, uint8_t colour, const char *text);
