// A one-way hash, in hex. Keys and tokens are stored only as digests.
#pragma once

enum {
    DIGEST_LENGTH = 32
};

struct digest {
    char text[DIGEST_LENGTH + 1];
};

// It must be a pure function.
typedef struct digest digest_function(const char *text);
