#include "client/view/records_view.h"

#include <stdlib.h>

#include "client/view/text.h"

enum {
    ROOMY_MIN_ROWS = 14,
    TABS_COLS = 48,
    LIST_COLS = 60,
    PLACE_COLS = 8,
    FIGURE_COLS = 12,
    // Rows around a replay's board: counters, message and legend; then the title and a space.
    REPLAY_TIGHT_ROWS = 3,
    REPLAY_ROOMY_ROWS = 8,
};

static const struct style style_chosen = {.bold = true, .reverse = true};

static void draw_tabs(const struct records *records, int row, struct canvas *canvas)
{
    int col = area_centre(canvas_whole(canvas), TABS_COLS);
    for (enum records_tab tab = 0; tab < TAB_COUNT; tab++) {
        struct style style = tab == records->tab ? style_chosen : style_quiet;
        if (canvas->cols < TABS_COLS && tab != records->tab)
            continue;
        col = canvas_put(canvas, row, col, style, " ");
        col = canvas_put(canvas, row, col, style, records_tab_names[tab]);
        col = canvas_put(canvas, row, col, style, " ") + 1;
    }
}

static void draw_row(const struct records *records, int index, struct area line,
                     struct canvas *canvas)
{
    const struct records_row *row = &records->rows[index];
    struct style style = row->is_ours ? style_triumph : style_normal;
    int end = line.left + line.cols;
    int indent = records->tab == TAB_OWN ? 2 : PLACE_COLS;
    if (index == records->chosen)
        canvas_put(canvas, line.top, line.left, style_strong, ">");
    if (records->tab != TAB_OWN)
        put_right(canvas, line.top, line.left + indent - 2, style, render_place(index + 1).text);
    put_tagged(canvas,
               (struct area){line.top, line.left + indent, 1, line.cols - indent - 2 * FIGURE_COLS},
               style, row->label, row->is_ours ? "you" : "");
    put_right(canvas, line.top, end - FIGURE_COLS, style, row->time.text);
    put_right(canvas, line.top, end, style, row->moves.text);
}

static const char *why_empty(const struct records *records)
{
    if (records->is_loading)
        return "Asking the server...";
    if (records->tab == TAB_SEED && !*records->deal.seed)
        return "This board has no seed to show.";
    return records->tab == TAB_OWN ? "No ranked solves at this size yet." : "Nobody yet.";
}

static void draw_list(const struct records *records, struct area area, struct canvas *canvas)
{
    if (records->count == 0)
        put_centred(canvas, area, area.top, style_quiet, why_empty(records));
    int first = records->chosen < area.rows ? 0 : records->chosen - area.rows + 1;
    for (int i = 0; i < area.rows && first + i < records->count; i++)
        draw_row(records, first + i, (struct area){area.top + i, area.left, 1, area.cols}, canvas);
}

static void add_average(struct buffer *text, size_t of, struct maybe_int ms, size_t attempts)
{
    const char *missing = attempts >= of ? "DNF" : "-";
    buffer_printf(text, "ao%zu %s   ", of, ms.given ? render_time(ms.value).text : missing);
}

static void draw_stats(const struct stats_response *stats, int row, struct canvas *canvas)
{
    struct buffer text = {0};
    buffer_printf(&text, "You: %s", render_count(stats->solves, "solve").text);
    if (stats->best_ms.given)
        buffer_printf(&text, ", best %s", render_time(stats->best_ms.value).text);
    if (stats->fewest_moves)
        buffer_printf(&text, ", fewest %s", render_count(stats->fewest_moves, "move").text);
    put_centred(canvas, canvas_whole(canvas), row, style_strong, buffer_text(&text));

    text.length = 0;
    add_average(&text, 5, stats->ao5_ms, stats->recent.count);
    add_average(&text, 12, stats->ao12_ms, stats->recent.count);
    add_average(&text, 100, stats->ao100_ms, stats->recent.count);
    buffer_printf(&text, stats->tps > 0 ? "TPS %.1f" : "TPS -", stats->tps);
    put_centred(canvas, canvas_whole(canvas), row + 1, style_normal, buffer_text(&text));
    buffer_free(&text);
}

void records_view_draw(const struct records *records, struct stage *stage, struct canvas *canvas)
{
    int margin = (stage->is_roomy = canvas->rows >= ROOMY_MIN_ROWS) ? 1 : 0;
    int width = canvas->cols < LIST_COLS ? canvas->cols : LIST_COLS;
    int top = 1 + 3 * margin;
    int stats_row = canvas->rows - 4 - margin;
    draw_tabs(records, 2 * margin, canvas);
    draw_list(records,
              (struct area){top, area_centre(canvas_whole(canvas), width), stats_row - margin - top,
                            width},
              canvas);
    if (records->has_stats)
        draw_stats(&records->stats, stats_row, canvas);
    stage->message_row = canvas->rows - 2 - margin;
    buffer_add_text(&stage->message, "Times run from the deal, so looking counts.");
}

static void describe_replay(const struct replay *replay, int64_t now, struct stage *stage)
{
    size_t moves = replay_moves(replay, now);
    if (moves == replay->path.length) {
        stage->style = style_triumph;
        buffer_printf(&stage->message, "Solved by %s.", replay->player);
        return;
    }
    buffer_printf(&stage->message, "%s at %gx.", replay->is_paused ? "Paused" : "Playing",
                  replay->speed_percent / 100.0);
    if (replay->skipped_ms && replay_position_ms(replay, now) >= replay->skipped_ms)
        buffer_printf(&stage->message, " The first look, of %s, was cut short.",
                      render_time(replay->times[0]).text);
}

void replay_view_draw(const struct model *model, int64_t now, struct board_view *board,
                      struct stage *stage, struct canvas *canvas)
{
    const struct replay *replay = &model->replay;
    struct board *shown = replay_board(replay, now);
    bool roomy = stage->is_roomy = shown->rows + REPLAY_ROOMY_ROWS <= canvas->rows;
    struct area area = {roomy ? 2 : 0, 0,
                        canvas->rows - (roomy ? REPLAY_ROOMY_ROWS : REPLAY_TIGHT_ROWS),
                        canvas->cols};
    board_view_fit(board, shown, canvas, area);
    int height = board->down.count * board->down.pitch;
    int top = area.top + (area.rows > height ? (area.rows - height) / 2 : 0);
    board->down.start = top + (roomy ? 2 : 1);
    board_view_draw(board, shown, (struct board_paint){model->colour_by_rows}, canvas);
    free(shown);

    struct buffer moves = {0};
    buffer_printf(&moves, "move %zu of %zu", replay_moves(replay, now), replay->path.length);
    put_right(canvas, top, area.cols / 2, style_strong, buffer_text(&moves));
    canvas_put(canvas, top, area.cols / 2 + 3, style_strong,
               render_time(replay_position_ms(replay, now)).text);
    buffer_free(&moves);
    stage->message_row = board->down.start + height;
    describe_replay(replay, now, stage);
}
