// Additive pattern databases, for boards of up to 16 cells. The tiles are split into groups, and a
// group's table holds, for each placing of its tiles, the fewest moves of those tiles that bring
// them home. No move is counted twice, so the sum never overestimates.
#pragma once

#include "common/solver/meter.h"

enum {
    PATTERN_MAX_CELLS = 16,
    PATTERN_MAX_GROUPS = 4,
    PATTERN_CELL_BITS = 4,
};

// A placing is every tile's cell in one word, group by group, so a table's index is a slice of it.
struct pattern_group {
    int size;
    int shift;
    uint32_t mask;
    size_t start; // of its table, in bytes
};

struct patterns {
    int rows;
    int cols;
    int group_count;
    struct pattern_group groups[PATTERN_MAX_GROUPS];
    uint8_t group_of[PATTERN_MAX_CELLS]; // by tile
    uint8_t shift_of[PATTERN_MAX_CELLS]; // by tile
    size_t size;                         // of all the tables, in bytes
};

// Groups of 6, 6 and 3 for 4 by 4, whose tables take seconds to build.
struct patterns patterns_stored(void);
// Groups whose tables take milliseconds.
struct patterns patterns_small(int rows, int cols);

// Fills `size` bytes. False if it was stopped.
bool patterns_build(const struct patterns *patterns, uint8_t *tables, struct meter *meter);

uint64_t patterns_placing(const struct patterns *patterns, const uint16_t *tiles);
int patterns_estimate(const struct patterns *patterns, const uint8_t *tables, uint64_t placing);

static inline int pattern_look_up(const struct pattern_group *group, const uint8_t *tables,
                                  uint64_t placing)
{
    return tables[group->start + (placing >> group->shift & group->mask)];
}
