#include "server/store/downloads.h"

#include <stdlib.h>

#include "protocol/json/json.h"
#include "server/store/races.h"

enum {
    PAGE_ENOUGH_LINES = 400
};

// It is a number unless it has text.
struct cell {
    const char *column;
    const char *text;
    int64_t number;
    bool is_empty;
};

// A spreadsheet takes a cell that begins with one of these for a formula, even in quotes. Some
// also do so for their full-width forms, and some split a line at a semicolon whatever the quotes.
static bool begins_formula(const char *text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20"};
    text += strspn(text, " \"");
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strncmp(text, signs[i], strlen(signs[i])) == 0)
            return true;
    return false;
}

static void add_csv_text(const char *text, struct buffer *out)
{
    buffer_add_char(out, '"');
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && begins_formula(at))
            buffer_add_char(out, '\'');
        if (*at == '"')
            buffer_add_char(out, '"');
        buffer_add_char(out, *at);
    }
    buffer_add_char(out, '"');
}

static void add_cell(const struct cell *cell, enum download_format format, struct buffer *out)
{
    if (format == DOWNLOAD_JSONL)
        buffer_printf(out, "\"%s\":", cell->column);
    if (cell->is_empty)
        buffer_add_text(out, format == DOWNLOAD_JSONL ? "null" : "");
    else if (!cell->text)
        buffer_add_int(out, cell->number);
    else if (format == DOWNLOAD_JSONL)
        json_encode_text(cell->text, out);
    else
        add_csv_text(cell->text, out);
}

static void add_line(const struct race_outcome *race, const struct racer_outcome *racer,
                     const struct download_task *page, struct buffer *out)
{
    struct series_fields series = series_fields_of(race->deal.series);
    const struct cell cells[] = {
        {"race", .number = race->match_race},
        {"place", .number = racer->place, .is_empty = racer->place == 0},
        {"name", racer->name},
        {"player", racer->handle},
        {"bot", .number = racer->is_bot},
        {"status", racer->was_kicked ? "kicked" : racer_status_words[racer->status]},
        {"points", .number = racer->points},
        {"moves", .number = racer->moves},
        {"elapsed_ms", .number = racer->elapsed_ms},
        {"lag_ms", .number = racer->lag_ms},
        {"rows", .number = race->deal.rows},
        {"cols", .number = race->deal.cols},
        {"seed", race->deal.seed},
        {"result", racer->result.text, .is_empty = !racer->result.text[0]},
        {"marathon", .number = series.marathon, .is_empty = series.marathon == 0},
        {"relay", .number = series.relay},
    };
    bool is_csv = page->format == DOWNLOAD_CSV;
    bool has_heading = is_csv && out->length == 0 && !page->after.text[0];
    for (size_t i = 0; has_heading && i < COUNT_OF(cells); i++)
        buffer_printf(out, "%s%c", cells[i].column, i + 1 < COUNT_OF(cells) ? ',' : '\n');
    buffer_add_text(out, is_csv ? "" : "{");
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        buffer_add_text(out, i > 0 ? "," : "");
        add_cell(&cells[i], page->format, out);
    }
    buffer_add_text(out, is_csv ? "\n" : "}\n");
}

// `after` names the last race of the page before. Its number orders the races, since two machines
// that have held the room may disagree on the time.
void downloads_read(struct database *database, struct store_task *task)
{
    struct download_task *page = &task->as.download;
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT id FROM races WHERE match_id = ?1 AND match_race >"
        " iif(?2 = '', 0, (SELECT match_race FROM races WHERE id = ?2)) ORDER BY match_race",
        "tt", page->match_id.text, page->after.text);
    struct buffer text = {0};
    struct result_id last = {0};
    int lines = 0;
    while (!page->next.text[0] && database_next(database, rows)) {
        struct race_outcome *race =
            lines < PAGE_ENOUGH_LINES ? races_find(database, database_text(rows, 0)) : NULL;
        if (!race) {
            page->next = last;
            continue;
        }
        for (int i = 0; i < race->count; i++, lines++)
            add_line(race, &race->racers[i], page, &text);
        last = race->id;
        free(race);
    }
    if (text.length > 0)
        page->text = arena_copy_text(&task->arena, text.bytes, text.length);
    buffer_free(&text);
}
