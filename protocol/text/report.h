// A message laid out for people: some lines of text, then perhaps a table. Text mode prints it, and
// the terminal client shows it in a panel that scrolls, so a report is written once for both.
#pragma once

#include <stdbool.h>

#include "common/arena.h"
#include "common/buffer.h"

// Every table begins with these two columns. The rest hold figures, the most important first,
// because a narrow window leaves out columns from the right.
enum {
    REPORT_PLACE,
    REPORT_NAME,
    REPORT_MAX_COLUMNS = 7,
};

// How text mode lays out a column. The panel measures the cells instead.
struct report_column {
    int gap;   // spaces before it
    int width; // or 0 for that of its widest cell
    bool is_left_aligned;
};

// How the panel colours a cell.
enum report_tone {
    TONE_PLAIN,
    TONE_QUIET,
    TONE_GOOD,
    TONE_BAD,
};

struct report_row {
    const char *cells[REPORT_MAX_COLUMNS]; // NULL where the row has nothing to say
    enum report_tone tones[REPORT_MAX_COLUMNS];
    const char *player; // the handle of whoever the row is about, or NULL
    const char *tag;    // static, or NULL: a word that the panel puts after the name
    const char *result; // a kept solve that the reader may replay or race, or NULL
    bool is_own;        // the row is the reader's
    bool is_bot;
    bool is_detail; // text mode leaves it out, because it cannot scroll
};

// A zeroed report is empty.
struct report {
    struct buffer text;                  // whole lines
    const struct report_column *columns; // static, and REPORT_MAX_COLUMNS long
    struct report_row *rows;             // owned
    size_t row_count;
    const char *next_step; // static, or NULL: a line for text mode alone, on what to type next
    struct arena arena;    // owns the rows' text
};

// Leaves it empty.
void report_free(struct report *report);

// Copies the row and its text.
void report_add_row(struct report *report, struct report_row row);

// The width of a column's widest cell, on a terminal.
int report_column_width(const struct report *report, int column);

// Adds the report as text mode shows it.
void report_write(const struct report *report, struct buffer *out);
