// What a line from the prompt does: it is chat, or, after a slash, one of text mode's commands.
#pragma once

#include "client/state/model.h"

// False, with a notice, when the line is refused.
bool command_run(struct model *model, const char *line);
