// Text that nobody can predict.
#pragma once

#include "server/game/hub.h"

// Each writes `length` characters and a NUL.

// Four bits a character.
void secret_hex(struct hub *hub, char *text, size_t length);
// Five bits a character, leaving out the letters and digits that are misread for each other.
void secret_code(struct hub *hub, char *text, size_t length);
