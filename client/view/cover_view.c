#include "client/view/cover_view.h"

#include "client/view/text.h"
#include "common/short_text.h"

static struct short_text name_of(const struct cover *cover)
{
    if (*cover->challenger)
        return short_text("%s challenges you", cover->challenger);
    if (*cover->challenge)
        return short_text("%s challenge", cover->is_answered ? "Your own" : "A");
    if (*cover->deal.seed)
        return short_text("Seed %s", cover->deal.seed);
    return short_text("The daily puzzle%s%s", *cover->daily ? " of " : "", cover->daily);
}

static void describe_format(const struct cover *cover, struct buffer *text)
{
    const struct deal *deal = &cover->deal;
    if (*cover->challenge && !cover->is_answered)
        return;
    buffer_printf(text, "%s%s", render_size(deal->rows, deal->cols).text,
                  deal->shuffle ? ", easy" : "");
    render_series(text, deal->series);
    if (cover->closes_ms)
        buffer_printf(text, ", closes in %s", render_rough_span(cover->closes_ms).text);
}

void cover_view_draw(const struct cover *cover, const struct reconnect *reconnect, int64_t now,
                     struct stage *stage, struct canvas *canvas)
{
    struct buffer format = {0};
    describe_format(cover, &format);
    int row = stage->message_row;
    stage->is_roomy = canvas->rows >= ROOMY_MIN_ROWS;
    stage->feed = (struct area){row + 2, 0, canvas->rows - row - 3, canvas->cols};
    put_centred(canvas, stage->column, row - 3, style_triumph, name_of(cover).text);
    put_centred(canvas, stage->column, row - 2, style_quiet, buffer_text(&format));
    buffer_free(&format);
    if (reconnect->max_lag_ms && reconnect->lag_ms.value > reconnect->max_lag_ms &&
        !cover->is_repeat && !*cover->challenge)
        put_centred(canvas, stage->column, row + 1, style_warning,
                    "This link is so slow that a solve on it will rank only by moves.");

    stage->style = cover->is_repeat ? style_warning : style_normal;
    if (!cover->is_answered)
        buffer_add_text(&stage->message, "Asking the server...");
    else if (cover->is_repeat)
        buffer_add_text(&stage->message, "This will not rank: you have had your first try.");
    else if (cover->try_began_at.given)
        buffer_printf(&stage->message, "Your first try is still open, at %s.",
                      render_time(now - cover->try_began_at.value).text);
    else if (*cover->challenge && *cover->daily)
        buffer_add_text(&stage->message, "This is the daily puzzle, and your one try at that too.");
    else
        buffer_add_text(&stage->message,
                        "The clock starts when you see the board. Only your first try ranks.");
}
