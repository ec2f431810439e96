// The whole window, drawn from the model.
#pragma once

#include "client/state/model.h"
#include "client/view/board_view.h"

// Leaves `board` saying where the tiles are, for clicks. It changes nothing in the model but the
// scrolling of the panel that it draws.
void view_draw(struct model *model, int64_t now, struct board_view *board, struct canvas *canvas);

// Whether the picture changes with time alone.
bool view_is_moving(const struct model *model, int64_t now);
