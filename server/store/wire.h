// Results and snapshots as bytes, as the machines of a cluster send them. They are built from
// varints and counted bytes.
#pragma once

#include "common/varint.h"
#include "server/game/player/snapshot.h"
#include "server/game/records/result.h"

void wire_add_text(struct buffer *out, const char *text);
// NULL is allowed.
void wire_add_board(struct buffer *out, const struct board *board);
void wire_add_result(struct buffer *out, const struct result *result);
// It starts with the token, as counted bytes, and may gain fields at its end.
void wire_add_snapshot(struct buffer *out, const struct snapshot *snapshot);

// Text that does not fit breaks the reader. What is read is made safe to print.
void wire_read_text(struct varint_reader *reader, char *text, size_t size);
// NULL if there is none. The caller frees it.
struct board *wire_read_board(struct varint_reader *reader);
// The caller needs result_free(), even if the reader breaks.
struct result wire_read_result(struct varint_reader *reader);
// The caller needs snapshot_free(), even if the reader breaks.
struct snapshot wire_read_snapshot(struct varint_reader *reader);
