// A one-way hash, in hex. Keys and tokens are stored only as digests.
#pragma once

#include <stdbool.h>
#include <string.h>

enum {
    DIGEST_LENGTH = 32
};

struct digest {
    char text[DIGEST_LENGTH + 1];
};

// An empty digest stands for nobody, and equals no other.
static inline bool digest_equal(const struct digest *one, const struct digest *other)
{
    return one->text[0] && strcmp(one->text, other->text) == 0;
}

// It must be a pure function.
typedef struct digest digest_function(const char *text);
