// A room between races: who is there, or how the last race ended.
#pragma once

#include "client/state/model.h"
#include "client/view/canvas.h"

// Each returns the part of the area that it filled.
struct area room_view_draw(const struct model *model, struct area area, struct canvas *canvas);
struct area results_view_draw(const struct model *model, struct area area, struct canvas *canvas);

// Says what the room is waiting for. True when we are among them.
bool room_view_describe(const struct model *model, struct buffer *text);
