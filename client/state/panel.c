#include "client/state/panel.h"

#include "client/state/clamp.h"

void panel_clear(struct panel *panel)
{
    report_free(&panel->report);
    *panel = (struct panel){0};
}

void panel_show(struct panel *panel, struct report report)
{
    panel_clear(panel);
    panel->report = report;
    while (panel_has_cursor(panel) && !panel_choice(panel))
        panel->chosen++;
}

bool panel_has_cursor(const struct panel *panel)
{
    for (size_t i = 0; i < panel->report.row_count; i++)
        if (panel->report.rows[i].result)
            return true;
    return false;
}

const char *panel_choice(const struct panel *panel)
{
    return panel->report.row_count > 0 ? panel->report.rows[panel->chosen].result : NULL;
}

void panel_move(struct panel *panel, int lines)
{
    if (panel_has_cursor(panel))
        panel->chosen = clamp(panel->chosen + lines, 0, (int)panel->report.row_count - 1);
    else
        panel->scroll = clamp(panel->scroll + lines, 0, PANEL_MAX_LINES);
}
