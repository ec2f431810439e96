// A session on its way between nodes, as bytes. They start with its token, as counted bytes.
#pragma once

#include "common/varint.h"
#include "server/game/neighbours.h"

void traveller_add(struct buffer *out, const struct traveller *traveller);
// The caller needs result_free() on `so_far`, even if the reader breaks.
struct traveller traveller_read(struct varint_reader *reader);
