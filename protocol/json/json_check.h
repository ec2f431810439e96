// RFC 8259, strictly. cJSON alone lets through trailing text, control characters, invalid UTF-8
// and bad escapes, cuts a string short at \u0000, and cannot say what was wrong.
#pragma once

#include "common/problem.h"

enum json_verdict {
    JSON_SOUND,
    JSON_BAD_TEXT, // a string holds NUL or invalid UTF-8, but the structure and "id" can be read
    JSON_BROKEN,
};

// Sets the problem unless the verdict is JSON_SOUND.
enum json_verdict json_check(const char *bytes, size_t length, struct problem *problem);
