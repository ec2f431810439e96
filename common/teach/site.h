// The unfinished part of a board, seen so that the line being built is along its top. In the last
// two rows that line is a column, so one method serves both. Its cells are called spots, and they
// count from 0, line by line.
#pragma once

#include "common/board.h"

struct site {
    const struct board *board;
    bool is_column;
    int origin; // the cell of spot 0
    int width;
    int height;
    int placed; // The spots before this one hold their tiles, and are left alone.
};

// The board must not be solved.
struct site site_of(const struct board *board);

int site_cell(const struct site *site, int spot);
// The tile that belongs on the spot.
int site_owner(const struct site *site, int spot);
// The spot of a tile that is in the site, or of BOARD_GAP.
int site_find(const struct site *site, int tile);

// Each of these gives the spot that the gap goes to next. `kept` and `other_kept` are spots to go
// round, or NO_CELL.
int site_lead_gap(const struct site *site, int target, int kept, int other_kept);
int site_carry(const struct site *site, int from, int target, int kept);
