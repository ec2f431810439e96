#include "common/solver/patterns.h"

enum {
    SMALL_GROUP_SIZE = 4
};

// Each run of `group_size` tiles in `order` is a group.
static struct patterns split_tiles(int rows, int cols, const uint8_t *order, int group_size)
{
    struct patterns patterns = {.rows = rows, .cols = cols};
    for (int cell = 0; cell < rows * cols; cell++)
        patterns.zone_of[cell] =
            (uint8_t)((cell / cols / 2 * ((cols + 1) / 2) + cell % cols / 2) % PATTERN_ZONES);

    int tile_count = rows * cols - 1;
    for (int first = 0; first < tile_count; first += group_size) {
        int size = tile_count - first < group_size ? tile_count - first : group_size;
        uint32_t entries = UINT32_C(1) << size * PATTERN_CELL_BITS;
        for (int slot = first; slot < first + size; slot++) {
            patterns.group_of[order[slot]] = (uint8_t)patterns.group_count;
            patterns.shift_of[order[slot]] = (uint8_t)(slot * PATTERN_CELL_BITS);
        }
        patterns.groups[patterns.group_count++] = (struct pattern_group){
            .size = size,
            .shift = first * PATTERN_CELL_BITS,
            .mask = entries - 1,
            .start = patterns.size,
        };
        patterns.size += entries;
    }
    return patterns;
}

struct patterns patterns_stored(void)
{
    static const uint8_t order[] = {5, 6, 9, 10, 13, 14, 4, 7, 8, 11, 12, 15, 1, 2, 3};
    return split_tiles(4, 4, order, 6);
}

// Tiles hinder their neighbours most, so the groups follow the board's short lines.
struct patterns patterns_small(int rows, int cols)
{
    uint8_t order[PATTERN_MAX_CELLS] = {0};
    for (int i = 0; i < rows * cols - 1; i++)
        order[i] = (uint8_t)(1 + (cols > rows ? i % rows * cols + i / rows : i));
    return split_tiles(rows, cols, order, SMALL_GROUP_SIZE);
}

uint64_t patterns_placing(const struct patterns *patterns, const uint16_t *tiles)
{
    uint64_t placing = 0;
    for (int cell = 0; cell < patterns->rows * patterns->cols; cell++)
        if (tiles[cell] != BOARD_GAP)
            placing |= (uint64_t)cell << patterns->shift_of[tiles[cell]];
    return placing;
}

void patterns_look_up(const struct patterns *patterns, const uint8_t *tables, uint64_t placing,
                      uint8_t entries[PATTERN_MAX_GROUPS])
{
    for (int i = 0; i < patterns->group_count; i++)
        entries[i] = pattern_entry(&patterns->groups[i], tables, placing);
}
