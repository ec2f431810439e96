// A room between races: who is there, or how the last race ended.
#pragma once

#include "client/state/model.h"
#include "client/view/stage.h"

void room_view_draw(struct model *model, int64_t now, struct area area, struct stage *stage,
                    struct canvas *canvas);
