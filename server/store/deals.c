#include "server/store/deals.h"

struct deal deals_read_size(sqlite3_stmt *row, int column)
{
    return (struct deal){.rows = sqlite3_column_int(row, column),
                         .cols = sqlite3_column_int(row, column + 1),
                         .series = sqlite3_column_int(row, column + 2)};
}

struct deal deals_read(sqlite3_stmt *row, int column)
{
    struct deal deal = deals_read_size(row, column);
    deal.shuffle = sqlite3_column_int(row, column + 3);
    database_copy_text(row, column + 4, deal.seed, sizeof deal.seed);
    return deal;
}

static bool is_within(int number, int least, int most)
{
    return number >= least && number <= most;
}

bool deals_is_sound(const struct deal *deal)
{
    struct problem ignored;
    return is_within(deal->rows, BOARD_MIN_SIDE, BOARD_MAX_SIDE) &&
           is_within(deal->cols, BOARD_MIN_SIDE, BOARD_MAX_SIDE) &&
           is_within(deal->shuffle, 0, SHUFFLE_MAX) &&
           is_within(deal->series, SERIES_NONE, MARATHON_MAX) && deal_check_series(deal, &ignored);
}
