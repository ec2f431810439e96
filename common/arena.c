#include "common/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

// To ASan a block is one allocation, so it is told which bytes are in use. GCC and clang each have
// their own way to say that it is on.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ASAN
#endif
#endif
#if defined(HAS_ASAN) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define GUARD_BYTES 16
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#define GUARD_BYTES 0
#endif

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
    const size_t unit = alignof(max_align_t);
    size_t padded = (size + GUARD_BYTES + unit - 1) / unit * unit;
    struct arena_block *block = arena->newest;
    if (!block || block->size - block->used < padded) {
        size_t block_size = padded > BLOCK_BYTES ? padded : BLOCK_BYTES;
        block = memory_resize(NULL, sizeof *block + block_size);
        *block = (struct arena_block){.older = arena->newest, .size = block_size};
        ASAN_POISON_MEMORY_REGION(block->bytes, block_size);
        arena->newest = block;
    }
    char *taken = block->bytes + block->used;
    block->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(taken, size);
    return taken;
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
    if (arena->newest) {
        ASAN_POISON_MEMORY_REGION(arena->newest->bytes, arena->newest->used);
        arena->newest->used = 0;
    }
}

void arena_free(struct arena *arena)
{
    while (arena->newest)
        drop_newest(arena);
}
