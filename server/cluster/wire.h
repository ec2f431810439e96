// What nodes say to each other is a run of numbers (unsigned LEB128) and counted bytes.
#pragma once

#include "server/game/neighbours.h"

void wire_add_number(struct buffer *out, uint64_t number);
void wire_add_bytes(struct buffer *out, const void *bytes, size_t length);
void wire_add_text(struct buffer *out, const char *text);
// NULL is allowed.
void wire_add_board(struct buffer *out, const struct board *board);
void wire_add_result(struct buffer *out, const struct result *result);
void wire_add_traveller(struct buffer *out, const struct traveller *traveller);

// Past the end, or at anything out of range, it is broken and gives only zeros.
struct reader {
    const char *bytes;
    size_t length;
    bool is_broken;
};

uint64_t wire_number(struct reader *reader, uint64_t most);
// Borrows from the reader.
struct reader wire_bytes(struct reader *reader);
// Made safe to print.
void wire_text(struct reader *reader, char *text, size_t size);
// The caller frees these, broken or not.
struct board *wire_board(struct reader *reader);
struct result wire_result(struct reader *reader);
struct traveller wire_traveller(struct reader *reader);
