// What stands in place of a covered board: which it is, and what starting it will mean.
#pragma once

#include "client/state/cover.h"
#include "client/view/stage.h"

void cover_view_draw(const struct cover *cover, const struct reconnect *reconnect, int64_t now,
                     struct stage *stage, struct canvas *canvas);
