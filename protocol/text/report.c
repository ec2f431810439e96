#include "protocol/text/report.h"

#include <stdlib.h>

#include "protocol/messages/label.h"

void report_free(struct report *report)
{
    buffer_free(&report->text);
    free(report->rows);
    arena_free(&report->arena);
    *report = (struct report){0};
}

static const char *copy_text(struct report *report, const char *text)
{
    return text ? arena_copy_text(&report->arena, text, strlen(text)) : NULL;
}

void report_add_row(struct report *report, struct report_row row)
{
    for (int column = 0; column < REPORT_MAX_COLUMNS; column++)
        row.cells[column] = copy_text(report, row.cells[column]);
    row.result = copy_text(report, row.result);
    row.player = copy_text(report, row.player);
    report->rows = memory_check(realloc(report->rows, (report->row_count + 1) * sizeof row));
    report->rows[report->row_count++] = row;
}

int report_column_width(const struct report *report, int column)
{
    int widest = 0;
    for (size_t i = 0; i < report->row_count; i++) {
        const char *cell = report->rows[i].cells[column];
        if (cell && label_columns(cell) > widest)
            widest = label_columns(cell);
    }
    return widest;
}

// A cell's padding waits for the next cell, so that no line ends in spaces.
static void write_row(const struct report_row *row, const struct report_column *columns,
                      struct buffer *out)
{
    size_t start = out->length;
    int owed = 0;
    for (int i = 0; i < REPORT_MAX_COLUMNS; i++) {
        if (!row->cells[i])
            continue;
        int spare = columns[i].width - label_columns(row->cells[i]);
        int padding = spare > 0 ? spare : 0;
        int before = owed + columns[i].gap + (columns[i].is_left_aligned ? 0 : padding);
        buffer_printf(out, "%*s%s", before, "", row->cells[i]);
        owed = columns[i].is_left_aligned ? padding : 0;
    }
    buffer_add_text(out, row->is_bot ? "  (bot)\n" : "\n");
    if (row->is_own && out->bytes[start] == ' ')
        out->bytes[start] = '>';
}

void report_write(const struct report *report, struct buffer *out)
{
    struct report_column columns[REPORT_MAX_COLUMNS] = {0};
    for (int i = 0; report->columns && i < REPORT_MAX_COLUMNS; i++) {
        columns[i] = report->columns[i];
        if (columns[i].width == 0)
            columns[i].width = report_column_width(report, i);
    }
    buffer_add(out, report->text.bytes, report->text.length);
    for (size_t i = 0; i < report->row_count; i++)
        if (!report->rows[i].is_detail)
            write_row(&report->rows[i], columns, out);
    if (report->next_step)
        buffer_printf(out, "%s\n", report->next_step);
}
