// What the libFuzzer targets share. They state their invariants with assert().
#pragma once

#undef NDEBUG
#include <assert.h>
#include <stdlib.h>

#include "common/rng.h"
#include "protocol/json/json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A copy with a NUL after it and no slack, so that ASan sees any overrun. The caller frees it.
char *fuzz_text(const void *data, size_t size);

// Takes the next line off the input, as fuzz_text() would copy it. NULL at the end.
char *fuzz_next_line(const uint8_t **data, size_t *size);

// How many of the bytes that are `left` arrive next: a few, or all if `cuts` is NULL.
size_t fuzz_piece(struct rng *cuts, size_t left);

// Frees both.
void check_same(struct buffer *one, struct buffer *other);
void check_printable(const char *bytes, size_t length, bool may_have_lines);
void check_problem(const struct problem *problem);

// Its JSON is accepted, and means the same.
void check_request(const struct request *request);
// The same, and its text is whole printable lines.
void check_response(const struct response *response);
