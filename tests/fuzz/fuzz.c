#include "tests/fuzz/fuzz.h"

#include <stdio.h>

#include "protocol/messages/label.h"
#include "protocol/text/text.h"

char *fuzz_text(const void *data, size_t size)
{
    char *text = memory_zeroed(size + 1);
    return size ? memcpy(text, data, size) : text;
}

char *fuzz_next_line(const uint8_t **data, size_t *size)
{
    if (*size == 0)
        return NULL;
    const uint8_t *end = memchr(*data, '\n', *size);
    size_t length = end ? (size_t)(end - *data) : *size;
    char *line = fuzz_text(*data, length);
    *data += length + (end != NULL);
    *size -= length + (end != NULL);
    return line;
}

size_t fuzz_piece(struct rng *cuts, size_t left)
{
    size_t piece = cuts ? 1 + (size_t)rng_below(cuts, 8) : left;
    return piece < left ? piece : left;
}

static _Noreturn void fail(const char *why, const char *text)
{
    fprintf(stderr, "%s: %s\n", why, text);
    abort();
}

void check_same(struct buffer *one, struct buffer *other)
{
    if (one->length != other->length ||
        memcmp(buffer_text(one), buffer_text(other), one->length) != 0) {
        fprintf(stderr, "this: %s\n", buffer_text(one));
        fail("is not", buffer_text(other));
    }
    buffer_free(one);
    buffer_free(other);
}

void check_printable(const char *bytes, size_t length, bool may_have_lines)
{
    for (size_t at = 0, step = 0; at < length; at += step) {
        uint8_t byte = (uint8_t)bytes[at];
        step = byte < 0x80 ? 1 : utf8_character_length(bytes + at, length - at);
        bool is_c0 = (byte < ' ' && !(byte == '\n' && may_have_lines)) || byte == 0x7f;
        if (step == 0 || is_c0 || (byte == 0xc2 && (uint8_t)bytes[at + 1] < 0xa0))
            fail("not printable", fuzz_text(bytes, length));
    }
}

void check_problem(const struct problem *problem)
{
    assert(problem->code < ERROR_CODE_COUNT && *problem->message);
    check_printable(problem->message, strlen(problem->message), false);
}

void check_request(const struct request *request)
{
    struct buffer first = {0};
    struct buffer second = {0};
    struct arena arena = {0};
    struct request again;
    struct problem problem;
    json_encode_request(request, &first);
    if (!json_decode_request(first.bytes, first.length, &arena, &again, &problem))
        fail(problem.message, buffer_text(&first));
    json_encode_request(&again, &second);
    check_same(&first, &second);
    arena_free(&arena);
}

void check_response(const struct response *response)
{
    struct buffer first = {0};
    struct buffer second = {0};
    struct arena arena = {0};
    struct response again;
    struct problem problem;
    json_encode_response(response, &first);
    if (!json_decode_response(first.bytes, first.length, &arena, &again, &problem))
        fail(problem.message, buffer_text(&first));
    again.id = response->id; // Decoding scrubs it.
    // A very slow pace is written as 0.000, and would be read back as no pace at all.
    if (response->type == RESPONSE_STATS && again.as.stats.tps == 0)
        again.as.stats.tps = response->as.stats.tps;
    json_encode_response(&again, &second);
    check_same(&first, &second);
    arena_free(&arena);

    struct buffer text = {0};
    text_encode_response(response, &text);
    check_printable(text.bytes, text.length, true);
    assert(text.length == 0 || text.bytes[text.length - 1] == '\n');
    buffer_free(&text);
}
