#include "client/view/banner_view.h"

#include "client/view/text.h"

enum {
    BANNER_MS = 30000,
    PART_MS = 3000,
};

bool banner_is_shown(const struct banner *banner, int64_t now)
{
    return *banner->text && now - banner->since < BANNER_MS;
}

void banner_draw(const struct banner *banner, int64_t now, int row, struct canvas *canvas)
{
    if (!banner_is_shown(banner, now) || canvas->cols < 3)
        return;
    struct style style = {.bold = true, .reverse = true};
    struct area line = {row, 1, 1, canvas->cols - 2};
    int parts = put_wrapped(NULL, line, row, style, banner->text);
    int part = (int)((now - banner->since) / PART_MS) % parts;
    canvas_repeat(canvas, row, 0, canvas->cols, style, " ");
    put_wrapped(canvas, line, row - part, style, banner->text);
}
