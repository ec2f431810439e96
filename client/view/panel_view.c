#include "client/view/panel_view.h"

#include "client/state/clamp.h"
#include "client/view/text.h"
#include "protocol/messages/label.h"

enum {
    MARGIN_COLS = 2, // for the cursor
    GAP_COLS = 2,
    NAME_MIN_COLS = 8,
};

// A column of no width is left out.
struct columns {
    int widths[REPORT_MAX_COLUMNS];
    int total;
};

static void set_width(struct columns *columns, int column, int width)
{
    int old = columns->widths[column];
    columns->total += (width ? width + GAP_COLS : 0) - (old ? old + GAP_COLS : 0);
    columns->widths[column] = width;
}

static int widest_name(const struct report *report)
{
    int widest = 0;
    for (size_t i = 0; i < report->row_count; i++) {
        const struct report_row *row = &report->rows[i];
        int width =
            label_columns(row->cells[REPORT_NAME]) + (row->tag ? 1 + label_columns(row->tag) : 0);
        widest = width > widest ? width : widest;
    }
    return widest;
}

// Long names are cut first. Then columns go, from the right, down to the first after the name.
static struct columns fit_columns(const struct report *report, int available)
{
    struct columns columns = {.total = MARGIN_COLS - GAP_COLS};
    int name = widest_name(report);
    for (int i = 0; i < REPORT_MAX_COLUMNS; i++)
        set_width(&columns, i,
                  i == REPORT_NAME ? clamp(name, 0, NAME_MIN_COLS)
                                   : report_column_width(report, i));
    for (int i = REPORT_MAX_COLUMNS - 1; i > REPORT_NAME + 1 && columns.total > available; i--)
        set_width(&columns, i, 0);
    set_width(&columns, REPORT_NAME,
              clamp(columns.widths[REPORT_NAME] + available - columns.total, 1, name));
    return columns;
}

static void draw_row(const struct report_row *row, const struct columns *columns, bool is_marked,
                     struct area line, struct canvas *canvas)
{
    const struct style styles[] = {[TONE_PLAIN] = row->is_own ? style_strong : style_normal,
                                   [TONE_QUIET] = style_quiet,
                                   [TONE_GOOD] = style_triumph,
                                   [TONE_BAD] = style_warning};
    canvas_put(canvas, line.top, line.left, style_strong, is_marked ? ">" : "");
    line.left += MARGIN_COLS;
    for (int i = 0; i < REPORT_MAX_COLUMNS; i++) {
        line.cols = columns->widths[i];
        if (i == REPORT_NAME)
            put_tagged(canvas, line, styles[row->tones[i]], row->cells[i],
                       row->tag ? row->tag : "");
        else if (line.cols > 0 && row->cells[i])
            put_right(canvas, line.top, line.left + line.cols, styles[row->tones[i]],
                      row->cells[i]);
        line.left += line.cols > 0 ? line.cols + GAP_COLS : 0;
    }
}

// `first` is the row of the table at the top of the area, and is negative while text is there. When
// our own row is out of sight, it takes the line at the edge beyond which it lies.
static void draw_rows(const struct panel *panel, int first, struct area area, struct canvas *canvas)
{
    const struct report *report = &panel->report;
    struct columns columns = fit_columns(report, area.cols);
    bool has_cursor = panel_has_cursor(panel);
    int own = 0;
    while (own < (int)report->row_count && !report->rows[own].is_own)
        own++;
    int own_line =
        own < (int)report->row_count && area.rows > 1 ? clamp(own - first, 0, area.rows - 1) : -1;

    for (int line = first < 0 ? -first : 0; line < area.rows; line++) {
        bool is_chosen = has_cursor && first + line == panel->chosen;
        const struct report_row *row =
            &report->rows[line == own_line && !is_chosen ? own : first + line];
        draw_row(row, &columns, has_cursor ? is_chosen : row->is_own,
                 (struct area){area.top + line, area_centre(area, columns.total), 1}, canvas);
    }
}

static void draw_hidden_counts(int above, int below, struct area area, struct canvas *canvas)
{
    struct buffer text = {0};
    if (above > 0)
        buffer_printf(&text, "%s %d more%s", canvas->unicode ? "↑" : "^", above,
                      below > 0 ? "   " : "");
    if (below > 0)
        buffer_printf(&text, "%s %d more", canvas->unicode ? "↓" : "v", below);
    put_centred(canvas, area, area.top + area.rows, style_triumph, buffer_text(&text));
    buffer_free(&text);
}

// The cursor keeps a line's distance from each edge, which leaves that line free for our own row.
static void follow_cursor(struct panel *panel, int text_lines)
{
    int line = text_lines + panel->chosen;
    int margin = panel->height > 2 ? 1 : 0;
    int wanted = panel->chosen == 0 ? 0 : panel->scroll;
    panel->scroll = clamp(wanted, line + margin + 1 - panel->height, line - margin);
}

void panel_view_draw(struct panel *panel, struct area area, struct canvas *canvas)
{
    const char *text = buffer_text(&panel->report.text);
    int text_lines = put_wrapped(NULL, area, 0, style_normal, text);
    int lines = text_lines + (int)panel->report.row_count;
    bool has_counts = lines > area.rows && area.rows > 1;
    area.rows = panel->height = clamp(lines, 0, area.rows - has_counts);
    if (panel_has_cursor(panel))
        follow_cursor(panel, text_lines);
    panel->scroll = clamp(panel->scroll, 0, lines - area.rows);

    // A heading is centred above its table.
    struct area text_area = area;
    if (text_lines == 1)
        text_area.left = area_centre(area, label_columns(text));
    put_wrapped(canvas, text_area, area.top - panel->scroll, style_normal, text);
    draw_rows(panel, panel->scroll - text_lines, area, canvas);
    if (has_counts)
        draw_hidden_counts(panel->scroll, lines - panel->scroll - area.rows, area, canvas);
}
