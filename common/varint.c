#include "common/varint.h"

enum {
    MAX_BYTES = 10,
    MORE = 0x80,
};

void varint_add(struct buffer *out, uint64_t number)
{
    char *at = buffer_reserve(out, MAX_BYTES);
    for (; number >= MORE; number >>= 7)
        *at++ = (char)(number | MORE);
    *at++ = (char)number;
    buffer_commit(out, at);
}

void varint_add_counted(struct buffer *out, const void *bytes, size_t length)
{
    varint_add(out, length);
    buffer_add(out, bytes, length);
}

uint64_t varint_read(struct varint_reader *reader, uint64_t most)
{
    uint64_t number = 0;
    for (int shift = 0; varint_has_more(reader) && shift < 64; shift += 7) {
        uint8_t byte = (uint8_t)*reader->bytes++;
        reader->length--;
        uint64_t bits = byte & ~MORE;
        if (bits > most >> shift)
            break;
        number |= bits << shift;
        if (number > most)
            break;
        if (byte < MORE)
            return number;
    }
    reader->is_broken = true;
    return 0;
}

struct varint_reader varint_read_counted(struct varint_reader *reader)
{
    size_t length = varint_read(reader, SIZE_MAX);
    reader->is_broken = reader->is_broken || length > reader->length;
    if (reader->is_broken)
        return (struct varint_reader){"", 0, true};
    reader->bytes += length;
    reader->length -= length;
    return (struct varint_reader){reader->bytes - length, length};
}
