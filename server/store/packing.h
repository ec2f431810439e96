// A game as columns, which `results` and `parked` share.
//
// `start` is the tiles, and `record` is (milliseconds since the move before) * 4 + direction for
// each move, with up, down, left and right as 0 to 3. Both are runs of unsigned LEB128, so most
// moves take two bytes.
#pragma once

#include "server/game/records/result.h"
#include "server/store/database.h"

#define GAME_COLUMNS \
    "name, rows, cols, shuffle, seed, daily, start, record, moves, elapsed_ms, total_ms, " \
    "unix_ms, reason"
#define GAME_PLACES "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"
#define GAME_TYPES "tdddttbbiiiit"
#define GAME_VALUES(result, packed) \
    (result)->name, (result)->deal.rows, (result)->deal.cols, (result)->deal.shuffle, \
        (result)->deal.seed, (result)->daily, &(packed)->start, &(packed)->history, \
        (result)->moves, (result)->elapsed_ms, (result)->total_ms, (result)->unix_ms, \
        (result)->reason

struct packed {
    struct buffer start;
    struct buffer history;
};

// Nodes send each other numbers and moves in the same form.
void packing_add_number(struct buffer *out, uint64_t number);
void packing_add_moves(struct buffer *out, const struct result *result);

struct packed packing_pack(const struct result *result);
void packing_free(struct packed *packed);

// Reads "id, digest, GAME_COLUMNS" from the start of the row. What is damaged is left NULL. The
// caller needs result_free().
struct result packing_read(sqlite3_stmt *row);
enum {
    PACKING_COLUMNS_READ = 15
};
