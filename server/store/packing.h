// A board's tiles and an attempt's moves as varints, the same on disk and between nodes.
//
// A move is (milliseconds since the move before) * 4 + direction, with up, down, left and right as
// 0 to 3. So most moves take two bytes.
#pragma once

#include "common/varint.h"
#include "server/game/records/result.h"

// Each adds nothing for NULL.
void packing_add_tiles(struct buffer *out, const struct board *board);
void packing_add_moves(struct buffer *out, const struct timed_move *history, int64_t moves);

// NULL if the reader breaks, or the tiles make no board. The caller frees it.
struct board *packing_read_tiles(struct varint_reader *reader, int rows, int cols);
// NULL if the reader breaks, or `moves` is 0. The caller frees it.
struct timed_move *packing_read_moves(struct varint_reader *reader, int64_t moves);
