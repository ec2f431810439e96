#include "client/view/cover_view.h"

#include "client/view/text.h"
#include "common/short_text.h"

void cover_view_draw(const struct cover *cover, const struct reconnect *reconnect, int64_t now,
                     struct stage *stage, struct canvas *canvas)
{
    const struct deal *deal = &cover->deal;
    struct short_text name =
        *deal->seed ? short_text("Seed %s%s", deal->seed, deal->shuffle ? ", easy" : "")
                    : short_text("The daily puzzle%s%s", *cover->daily ? " of " : "", cover->daily);
    int row = stage->message_row;
    stage->is_roomy = canvas->rows >= ROOMY_MIN_ROWS;
    stage->feed = (struct area){row + 2, 0, canvas->rows - row - 3, canvas->cols};
    put_centred(canvas, stage->column, row - 3, style_triumph, name.text);
    put_centred(canvas, stage->column, row - 2, style_quiet,
                render_size(deal->rows, deal->cols).text);
    if (reconnect->max_lag_ms && reconnect->lag_ms.value > reconnect->max_lag_ms &&
        !cover->is_repeat)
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
    else
        buffer_add_text(&stage->message,
                        "The clock starts when you see the board. Only your first try ranks.");
}
