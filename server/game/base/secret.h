// Text that nobody can predict. Each function writes `length` characters and a NUL.
#pragma once

#include "server/game/base/runtime.h"

// Each character holds four bits.
void secret_hex(struct runtime *runtime, char *text, size_t length);
// Each character holds five bits. Letters and digits that look alike are left out.
void secret_code(struct runtime *runtime, char *text, size_t length);
