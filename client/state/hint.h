// Hints and solutions. Play goes on while the server thinks, so each is tied to the board's seq.
#pragma once

#include "client/state/model.h"

// For REQUEST_HINT or REQUEST_SOLVE. False, with a notice, when it cannot be asked now.
bool hint_ask(struct model *model, enum request_type type);

// Takes a hint or a solution, unless the board has moved on.
void hint_receive(struct model *model, const struct response *response);

// The tile to move on the board that is shown, or BOARD_GAP.
int hint_tile(const struct model *model);
