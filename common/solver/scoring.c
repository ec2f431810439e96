#include "common/solver/scoring.h"

#include <stdlib.h>

#include "common/rng.h"

// A tile's cost mixes three measures of its way home. The last two favour diagonals, on which a
// tile travels cheaply, and bring far tiles in before they are stranded.
struct weights {
    int steps;
    int line;
    int square;
};

struct style {
    struct weights wanted;
    struct weights other;
    int gap_cost;
    int conflict_cost;
    int shear_cost;
    int corner_cost;
};

// Tuned on random boards. While a row is solved, the other tiles drift towards their homes.
static const struct style row_style = {
    .wanted = {45, 60, 8}, .other = {5, 10, 60}, .gap_cost = 30, .conflict_cost = 30};
static const struct style whole_style = {
    .wanted = {5, 0, 200}, .conflict_cost = 140, .shear_cost = 11, .corner_cost = 5};

enum {
    ROOT_SCALE = 16
};

// The square root, times ROOT_SCALE.
static int scaled_root(int number)
{
    int root = 0;
    for (int bit = 1 << 10; bit > 0; bit /= 2)
        if ((root + bit) * (root + bit) <= number * ROOT_SCALE * ROOT_SCALE)
            root += bit;
    return root;
}

static void fill_costs(int *costs, int rows, int cols, struct weights weights)
{
    for (int down = 1 - rows; down < rows; down++) {
        for (int right = 1 - cols; right < cols; right++) {
            int square = down * down + right * right;
            costs[GRID_NO_OFFSET + down * GRID_SPOTS_PER_ROW + right] =
                weights.steps * (abs(down) + abs(right)) +
                weights.line * scaled_root(square) / ROOT_SCALE + weights.square * square / rows;
        }
    }
}

void scoring_init(struct scoring *scoring, int rows, int cols, int wanted)
{
    const struct style *style = wanted == rows * cols - 1 ? &whole_style : &row_style;
    grid_init(&scoring->grid, rows, cols);
    scoring->rows = rows;
    scoring->cols = cols;
    scoring->wanted = wanted;
    scoring->gap_cost = style->gap_cost;
    scoring->conflict_cost = style->conflict_cost;
    scoring->shear_cost = style->shear_cost;
    scoring->corner_cost = style->corner_cost;
    fill_costs(scoring->costs[true], rows, cols, style->wanted);
    fill_costs(scoring->costs[false], rows, cols, style->other);

    struct rng rng = {0};
    for (int tile = 0; tile <= wanted; tile++)
        scoring->tile_keys[tile] = rng_next(&rng);
    for (int cell = 0; cell < rows * cols; cell++)
        scoring->cell_keys[cell] = rng_next(&rng);
}

// The tiles that would have to pass `tile`, were it at `cell`, in its row or else its column.
static inline int count_conflicts(const struct scoring *scoring, const uint16_t *tiles, int tile,
                                  int cell, bool in_row)
{
    const int16_t *spot = scoring->grid.spot;
    int col_bits = GRID_SPOTS_PER_ROW - 1;
    int line_bits = in_row ? ~col_bits : col_bits;
    int home = spot[tile - 1];
    if ((spot[cell] ^ home) & line_bits)
        return 0;

    int col = spot[cell] & col_bits;
    int other = in_row ? cell - col : col;
    int conflicts = 0;
    for (int left = in_row ? scoring->cols : scoring->rows; left > 0; left--) {
        int other_home = other == cell ? home : spot[tiles[other] - 1];
        conflicts += !((other_home ^ home) & line_bits) & ((other < cell) != (other_home < home));
        other += in_row ? 1 : scoring->cols;
    }
    return conflicts;
}

// How differently the tiles around `cell` must travel from `tile`, were it there with the gap at
// `gap`. Tiles that go the same way can go in one train.
static inline int count_shear(const struct grid *grid, const uint16_t *tiles, int tile, int cell,
                              int gap)
{
    int way = GRID_NO_OFFSET + grid->spot[tile - 1] - grid->spot[cell];
    int shear = 0;
#pragma GCC unroll 4
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        int beside = grid->source[cell][direction];
        bool is_tile = (beside != NO_CELL) & (beside != gap);
        int home = is_tile ? tiles[beside] - 1 : tile - 1;
        shear += grid->steps[way - grid->spot[home] + grid->spot[is_tile ? beside : cell]];
    }
    return shear;
}

int scoring_cost_change(const struct scoring *scoring, const uint16_t *tiles, int from, int to)
{
    int tile = tiles[from];
    const int *costs = scoring->costs[tile <= scoring->wanted];
    bool changes_row = abs(from - to) > 1;
    int conflicts = count_conflicts(scoring, tiles, tile, to, changes_row) -
                    count_conflicts(scoring, tiles, tile, from, changes_row);
    const struct grid *grid = &scoring->grid;
    int change = costs[grid_offset(grid, to, tile - 1)] - costs[grid_offset(grid, from, tile - 1)] +
                 scoring->conflict_cost * conflicts;
    if (scoring->shear_cost)
        change += scoring->shear_cost * (count_shear(grid, tiles, tile, to, from) -
                                         count_shear(grid, tiles, tile, from, to));
    return change + (from > to ? scoring->corner_cost : -scoring->corner_cost);
}
