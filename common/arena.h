// Memory for one decoded message, released all at once. A zeroed arena is ready for use.
#pragma once

#include <stddef.h>

struct arena {
    struct arena_block *newest;
};

// Not zeroed. Valid until the arena is reset or freed.
void *arena_take(struct arena *arena, size_t size) __attribute__((returns_nonnull));
char *arena_copy_text(struct arena *arena, const char *bytes, size_t length)
    __attribute__((returns_nonnull));

// Keeps one small block, so that the next ordinary message allocates nothing.
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);
