// A deal as a key in SQL, and the checks on one that comes from the file or from another machine.
//
// A size is the part of a deal that bests and averages go by: its rows, its columns and its series.
// database_query() binds a size with the letter S, and a whole deal with D. Either comes first
// among a statement's parameters.
#pragma once

#include "common/deal.h"
#include "server/store/database.h"

#define SIZE_COLUMNS "rows, cols, series"
#define DEAL_COLUMNS SIZE_COLUMNS ", shuffle, seed"
#define DEAL_COLUMNS_OF(table) \
    table ".rows, " table ".cols, " table ".series, " table ".shuffle, " table ".seed"

#define OF_SIZE "rows = ?1 AND cols = ?2 AND series = ?3"
#define OF_DEAL OF_SIZE " AND shuffle = ?4 AND seed = ?5"
#define SAME_DEAL(one, other) "(" DEAL_COLUMNS_OF(one) ") = (" DEAL_COLUMNS_OF(other) ")"

// These read SIZE_COLUMNS and DEAL_COLUMNS, which begin at `column`.
struct deal deals_read_size(sqlite3_stmt *row, int column);
struct deal deals_read(sqlite3_stmt *row, int column);

// Whether its boards may be dealt.
bool deals_is_sound(const struct deal *deal);
