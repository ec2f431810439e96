#include "protocol/text/text_review.h"

#include <inttypes.h>

#include "common/render.h"
#include "common/short_text.h"

// Text mode cannot scroll, so it lists no more wasted moves than this.
enum {
    WASTED_IN_TEXT_MODE = 10
};

static void write_summary(const struct review_response *review, struct buffer *out)
{
    buffer_printf(
        out, "%s: %s, %s (%s)\n", review->name, render_count(review->moves, "move").text,
        render_time(review->ms).text,
        render_size_and_series(review->rows, review->cols, series_fields_read(review->series))
            .text);
    if (review->par)
        buffer_printf(out, "Par is %s, the fewest %s.\n", render_count(review->par, "move").text,
                      review->optimal ? "possible" : "known");
    if (review->wasted.count > 0)
        buffer_printf(out, "%s led away from the goal.\n",
                      render_count((int64_t)review->wasted.count, "move").text);
    else if (review->wasted.values)
        buffer_add_text(out, "No move was wasted.\n");
    if (review->note)
        buffer_printf(out, "%s\n", review->note);
}

static void add_split(struct report *report, const struct split *split)
{
    struct phrase time = render_time(split->ms);
    struct phrase moves = render_count(split->moves, "move");
    struct short_text speed = {""};
    if (split->ms > 0)
        speed = short_text("%.1f a second", 1000.0 * (double)split->moves / (double)split->ms);
    report_add_row(report, (struct report_row){.cells = {NULL, split->label, time.text, moves.text,
                                                         speed.text[0] ? speed.text : NULL}});
}

static void add_pause(struct report *report, const struct pause *pause)
{
    struct phrase time = render_time(pause->ms);
    struct short_text where = short_text("before move %" PRId64, pause->move);
    report_add_row(report, (struct report_row){.cells = {NULL, "pause", time.text, where.text}});
}

static void add_wasted(struct report *report, const struct better_move *better, bool is_detail)
{
    struct short_text move = short_text("move %" PRId64, better->move);
    struct short_text advice = short_text("better: %" PRId64 " (%s)", better->tile, better->dir);
    report_add_row(report, (struct report_row){.cells = {NULL, "wasted", move.text, advice.text},
                                               .is_detail = is_detail});
}

void text_review_report(const struct review_response *review, struct report *report)
{
    static const struct report_column columns[REPORT_MAX_COLUMNS] = {
        [REPORT_NAME] = {2, 0, true}, {2, 0}, {2, 0, true}, {2, 0}};
    report->columns = columns;
    write_summary(review, &report->text);

    const struct split *splits = review->splits.items;
    for (size_t i = 0; i < review->splits.count; i++)
        add_split(report, &splits[i]);
    const struct pause *pauses = review->pauses.items;
    for (size_t i = 0; i < review->pauses.count; i++)
        add_pause(report, &pauses[i]);
    const struct better_move *better = review->better.items;
    for (size_t i = 0; i < review->better.count; i++)
        add_wasted(report, &better[i], i >= WASTED_IN_TEXT_MODE);
    if (review->better.count > WASTED_IN_TEXT_MODE)
        report->next_step = "Later wasted moves are left out. A review in JSON lists them all.";
}
