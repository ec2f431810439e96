// A room between races: who is there, or how the last race ended.
#pragma once

#include "client/state/model.h"
#include "client/view/canvas.h"

// Returns the part of the area that confetti should keep clear of.
struct area room_view_draw(struct model *model, struct area area, struct canvas *canvas);

// Says what the room is waiting for. True when we are among them.
bool room_view_describe(const struct model *model, struct buffer *text);
