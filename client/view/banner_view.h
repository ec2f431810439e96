// The operator's words, in one row for a while.
#pragma once

#include "client/state/model.h"
#include "client/view/canvas.h"

bool banner_is_shown(const struct banner *banner, int64_t now);

// Text that is too long for the row is shown a part at a time.
void banner_draw(const struct banner *banner, int64_t now, int row, struct canvas *canvas);
