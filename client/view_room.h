// A room between races: who is there, or how the last race ended.
#pragma once

#include "client/canvas.h"
#include "client/model.h"

// Each returns the part of the area that it filled.
struct area room_view_draw(const struct model *model, struct area area, struct canvas *canvas);
struct area results_view_draw(const struct model *model, struct area area, struct canvas *canvas);

// What the room is waiting for.
void room_view_describe(const struct model *model, struct buffer *text);
