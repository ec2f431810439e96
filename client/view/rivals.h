// The other racers: boards as large as the area allows, then mosaics, then bars.
#pragma once

#include "client/state/model.h"
#include "client/view/canvas.h"

// `tile_rows` is the most that a tile may be tall.
void rivals_draw(const struct model *model, struct area area, int tile_rows, struct canvas *canvas);
int rivals_count(const struct model *model);

// "bob 40%  cyd 1st", for when there is only a line.
void rivals_describe(const struct model *model, struct buffer *text);
