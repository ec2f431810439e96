// Our own board, with its counters, its rivals and its celebration.
#pragma once

#include "client/state/model.h"
#include "client/view/board_view.h"

void play_view_draw(const struct model *model, int64_t now, struct board_view *board,
                    struct stage *stage, struct canvas *canvas);

// Counts from 1, and is 0 once the celebration is over.
int celebration_frame(int64_t won_at, int64_t now);

// It falls through `area`, and keeps clear of `spared`.
void confetti_draw(struct area area, struct area spared, int frame, struct canvas *canvas);
