// The records screen, and a replay.
#pragma once

#include "client/state/model.h"
#include "client/view/board_view.h"

void records_view_draw(struct records *records, struct stage *stage, struct canvas *canvas);
void replay_view_draw(const struct model *model, int64_t now, struct board_view *board,
                      struct stage *stage, struct canvas *canvas);
