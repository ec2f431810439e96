#include "server/store/packing.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/messages/label.h"

void packing_add_number(struct buffer *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        buffer_add_char(out, (char)(number | 0x80));
    buffer_add_char(out, (char)number);
}

void packing_add_moves(struct buffer *out, const struct result *result)
{
    for (int64_t i = 0; result->history && i < result->moves; i++) {
        uint32_t gap = result->history[i].ms - (i > 0 ? result->history[i - 1].ms : 0);
        packing_add_number(out, gap << 2 | result->history[i].direction);
    }
}

struct packed packing_pack(const struct result *result)
{
    struct packed packed = {0};
    for (int cell = 0; result->start && cell < board_cells(result->start); cell++)
        packing_add_number(&packed.start, result->start->tiles[cell]);
    packing_add_moves(&packed.history, result);
    return packed;
}

void packing_free(struct packed *packed)
{
    buffer_free(&packed->start);
    buffer_free(&packed->history);
}

struct blob {
    const uint8_t *bytes;
    int length;
};

static struct blob blob_of(sqlite3_stmt *row, int column)
{
    const uint8_t *bytes = sqlite3_column_blob(row, column); // first, as SQLite's manual asks
    return (struct blob){bytes, sqlite3_column_bytes(row, column)};
}

static bool take_number(struct blob *blob, uint32_t *number)
{
    *number = 0;
    for (int shift = 0; blob->length > 0 && shift < 32; shift += 7) {
        uint8_t byte = *blob->bytes++;
        blob->length--;
        *number |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static struct board *unpack_board(struct blob blob, const struct deal *deal)
{
    uint16_t tiles[BOARD_MAX_CELLS];
    size_t count = 0;
    for (uint32_t tile = 0; count < BOARD_MAX_CELLS && take_number(&blob, &tile);)
        tiles[count++] = (uint16_t)tile;
    struct problem ignored;
    return board_from_tiles(deal->rows, deal->cols, tiles, count, &ignored);
}

static struct timed_move *unpack_record(struct blob blob, int64_t moves)
{
    if (moves <= 0 || moves > blob.length)
        return NULL;
    struct timed_move *record = memory_resize(NULL, (size_t)moves * sizeof *record);
    uint32_t ms = 0;
    for (int64_t i = 0; i < moves; i++) {
        uint32_t number = 0;
        if (!take_number(&blob, &number)) {
            free(record);
            return NULL;
        }
        ms += number >> 2;
        record[i] = (struct timed_move){.direction = number & 3, .ms = ms};
    }
    return record;
}

// Anyone with the file may have edited it, so its text is trusted no more than a stranger's.
static void read_text(sqlite3_stmt *row, int column, char *text, size_t size)
{
    snprintf(text, size, "%s", database_text(row, column));
    label_scrub(text, false);
}

struct result packing_read(sqlite3_stmt *row)
{
    struct result result = {0};
    int column = 0;
    read_text(row, column++, result.id.text, sizeof result.id.text);
    read_text(row, column++, result.player.text, sizeof result.player.text);
    read_text(row, column++, result.name, sizeof result.name);
    result.deal.rows = sqlite3_column_int(row, column++);
    result.deal.cols = sqlite3_column_int(row, column++);
    result.deal.shuffle = sqlite3_column_int(row, column++);
    read_text(row, column++, result.deal.seed, sizeof result.deal.seed);
    read_text(row, column++, result.daily, sizeof result.daily);
    result.start = unpack_board(blob_of(row, column++), &result.deal);
    struct blob record = blob_of(row, column++);
    result.moves = sqlite3_column_int64(row, column++);
    result.history = unpack_record(record, result.moves);
    result.elapsed_ms = sqlite3_column_int64(row, column++);
    result.total_ms = sqlite3_column_int64(row, column++);
    result.unix_ms = sqlite3_column_int64(row, column++);
    read_text(row, column, result.reason, sizeof result.reason);
    return result;
}
