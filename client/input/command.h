// What a line from the prompt does: it is chat, or, after a slash, one of text mode's commands.
#pragma once

#include "client/state/model.h"

// False, with a notice, when the line is refused.
bool command_run(struct model *model, const char *line);

// Does what a command or a key stands for, or first asks if that would cost a race or the day's
// try. False, with a notice, when it is refused.
bool command_request(struct model *model, struct request request);

// Deals the board that is covered, in the same way.
void command_lift_cover(struct model *model);

// Takes y or n for the open question. Any other key also means no, but is false, so that it can go
// on to do its usual job.
bool command_answer(struct model *model, char character);
