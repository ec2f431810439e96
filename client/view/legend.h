// The last row: the keys that matter now, or the line that is being typed.
#pragma once

#include "client/state/model.h"
#include "client/view/canvas.h"

void legend_draw(const struct model *model, int64_t now, struct canvas *canvas);
