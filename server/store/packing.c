#include "server/store/packing.h"

#include <stdlib.h>

void packing_add_tiles(struct buffer *out, const struct board *board)
{
    for (int cell = 0; board && cell < board_cells(board); cell++)
        varint_add(out, board->tiles[cell]);
}

void packing_add_moves(struct buffer *out, const struct timed_move *history, int64_t moves)
{
    for (int64_t i = 0; history && i < moves; i++) {
        uint32_t gap = history[i].ms - (i > 0 ? history[i - 1].ms : 0);
        varint_add(out, gap << 2 | history[i].direction);
    }
}

struct board *packing_read_tiles(struct varint_reader *reader, int rows, int cols)
{
    if (rows < 0 || rows > BOARD_MAX_SIDE || cols < 0 || cols > BOARD_MAX_SIDE)
        return NULL;
    uint16_t tiles[BOARD_MAX_CELLS];
    size_t count = (size_t)rows * (size_t)cols;
    for (size_t cell = 0; cell < count; cell++)
        tiles[cell] = (uint16_t)varint_read(reader, BOARD_MAX_CELLS);
    struct problem ignored;
    return reader->is_broken ? NULL : board_from_tiles(rows, cols, tiles, count, &ignored);
}

struct timed_move *packing_read_moves(struct varint_reader *reader, int64_t moves)
{
    // A move takes at least a byte, so a false count cannot ask for much memory.
    reader->is_broken = reader->is_broken || (uint64_t)moves > reader->length;
    if (reader->is_broken || moves == 0)
        return NULL;

    struct timed_move *history = memory_resize(NULL, (size_t)moves * sizeof *history);
    uint32_t ms = 0;
    for (int64_t i = 0; i < moves; i++) {
        uint32_t number = (uint32_t)varint_read(reader, UINT32_MAX);
        ms += number >> 2;
        history[i] = (struct timed_move){.direction = number & 3, .ms = ms};
    }
    if (!reader->is_broken)
        return history;
    free(history);
    return NULL;
}
