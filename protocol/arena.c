#include "protocol/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum {
    BLOCK_BYTES = 8192
};

struct arena_block {
    struct arena_block *older;
    size_t used;
    size_t size;
    alignas(max_align_t) char bytes[];
};

void *arena_take(struct arena *arena, size_t size)
{
    size = (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    struct arena_block *block = arena->newest;
    if (!block || block->size - block->used < size) {
        size_t block_size = size > BLOCK_BYTES ? size : BLOCK_BYTES;
        block = memory_resize(NULL, sizeof *block + block_size);
        *block = (struct arena_block){.older = arena->newest, .size = block_size};
        arena->newest = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

char *arena_copy_text(struct arena *arena, const char *bytes, size_t length)
{
    char *copy = memcpy(arena_take(arena, length + 1), bytes, length);
    copy[length] = '\0';
    return copy;
}

static void drop_newest(struct arena *arena)
{
    struct arena_block *block = arena->newest;
    arena->newest = block->older;
    free(block);
}

void arena_reset(struct arena *arena)
{
    while (arena->newest && (arena->newest->older || arena->newest->size > BLOCK_BYTES))
        drop_newest(arena);
    if (arena->newest)
        arena->newest->used = 0;
}

void arena_free(struct arena *arena)
{
    while (arena->newest)
        drop_newest(arena);
}
