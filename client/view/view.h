// The whole window, drawn from the model.
#pragma once

#include "client/state/model.h"
#include "client/view/board_view.h"

enum {
    VIEW_FRAME_MS = 57 // not round, so that every digit of the clock runs
};

// `board` is left saying where the tiles are, for clicks.
void view_draw(const struct model *model, int64_t now, struct board_view *board,
               struct canvas *canvas);

// Whether the picture changes with time alone.
bool view_is_moving(const struct model *model, int64_t now);
