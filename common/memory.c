#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

void *memory_check(void *block)
{
    if (!block)
        abort();
    return block;
}

void *memory_zeroed(size_t size)
{
    return memory_check(calloc(1, size ? size : 1));
}

void *memory_resize(void *block, size_t size)
{
    return memory_check(realloc(block, size ? size : 1));
}

void *memory_copy(const void *block, size_t size)
{
    return memcpy(memory_resize(NULL, size), block, size);
}

char *memory_copy_text(const char *text)
{
    return memory_copy(text, strlen(text) + 1);
}
