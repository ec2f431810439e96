// Numbers in as few bytes as they need (unsigned LEB128): seven bits a byte, lowest first, with the
// top bit set on every byte but the last. "Counted bytes" are a length in that form, then the
// bytes.
#pragma once

#include <stdbool.h>

#include "common/buffer.h"

void varint_add(struct buffer *out, uint64_t number);
void varint_add_counted(struct buffer *out, const void *bytes, size_t length);

// Borrows its bytes. Reading past their end, or a number that is too large, breaks the reader, and
// from then on it gives only zeros. So a caller may read a whole message, and check once.
struct varint_reader {
    const char *bytes;
    size_t length; // that is left
    bool is_broken;
};

static inline struct varint_reader varint_reader_of(const struct buffer *buffer)
{
    return (struct varint_reader){buffer->bytes, buffer->length};
}

static inline bool varint_has_more(const struct varint_reader *reader)
{
    return reader->length > 0 && !reader->is_broken;
}

uint64_t varint_read(struct varint_reader *reader, uint64_t most);
// A reader of just those bytes. It is empty and broken if `reader` breaks.
struct varint_reader varint_read_counted(struct varint_reader *reader);
