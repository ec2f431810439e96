// Draws a panel: as much as fits, the reader's own row at all times, and a count of what is hidden.
#pragma once

#include "client/state/panel.h"
#include "client/view/canvas.h"

// Starts at the top of the area, and scrolls the panel as far as it must to fill the area and to
// show the cursor.
void panel_view_draw(struct panel *panel, struct area area, struct canvas *canvas);
