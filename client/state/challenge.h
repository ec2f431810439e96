// A challenge, apart from its cover and its board: passing it on, its ghost and its table.
#pragma once

#include "client/state/model.h"

// Shows the code, and how friends open it.
void challenge_show_code(struct model *model, const struct response *response);

// Opens the records at its table.
void challenge_show_table(struct model *model, const char *code, const struct deal *deal);

// Whether our one try at a challenge is on the screen, and is not over.
bool challenge_is_in_play(const struct model *model);

void challenge_take_ghost(struct model *model, const struct ghost_progress_response *ghost);
// The challenger's ghost if it belongs beside our board, or NULL.
const struct rival_board *challenge_ghost(const struct model *model);
