// Growable bytes. A zeroed buffer is empty and holds no memory.
#pragma once

#include <stdint.h>
#include <string.h>

#include "common/memory.h"

struct buffer {
    char *bytes; // owned; not NUL-terminated until buffer_text()
    size_t length;
    size_t capacity;
};

void buffer_free(struct buffer *buffer);
void buffer_grow(struct buffer *buffer, size_t extra);

// Returns room for `extra` more bytes; the caller adds what it used to `length`.
static inline char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (buffer->capacity - buffer->length <= extra)
        buffer_grow(buffer, extra);
    return buffer->bytes + buffer->length;
}

static inline void buffer_add(struct buffer *buffer, const void *bytes, size_t length)
{
    if (length == 0)
        return;
    memcpy(buffer_reserve(buffer, length), bytes, length);
    buffer->length += length;
}

static inline void buffer_add_char(struct buffer *buffer, char character)
{
    buffer_add(buffer, &character, 1);
}

static inline void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_int(struct buffer *buffer, int64_t number);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

// Adds what goes before item `index` of `count` in "5, 7 or 8".
void buffer_add_list_separator(struct buffer *buffer, size_t index, size_t count);

void buffer_drop_front(struct buffer *buffer, size_t length);

// The contents as a string, valid until the buffer next changes.
const char *buffer_text(struct buffer *buffer);
