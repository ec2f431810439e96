// Additive pattern databases, for boards of up to 16 cells. The tiles are split into groups, and a
// group's table holds, for each placing of its tiles, the fewest moves of those tiles that bring
// them home. No move is counted twice, so the sum never overestimates.
//
// An entry is a byte. Its high half counts detours: pairs of moves beyond the Manhattan distance.
// Its low half has a bit for each zone of the board, set if a gap there costs another detour.
#pragma once

#include <string.h>

#include "common/solver/meter.h"

enum {
    PATTERN_MAX_CELLS = 16,
    PATTERN_MAX_GROUPS = 4,
    PATTERN_CELL_BITS = 4,
    PATTERN_ZONES = 4,
    PATTERN_MAX_DETOURS = 15,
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
    uint8_t zone_of[PATTERN_MAX_CELLS];  // by cell: blocks of 2 by 2
    size_t size;                         // of all the tables, in bytes
};

// Groups of 6, 6 and 3 for 4 by 4, whose tables take seconds to build.
struct patterns patterns_stored(void);
// Groups whose tables take milliseconds.
struct patterns patterns_small(int rows, int cols);

// Fills `size` bytes. False if it was stopped.
bool patterns_build(const struct patterns *patterns, uint8_t *tables, struct meter *meter);

uint64_t patterns_placing(const struct patterns *patterns, const uint16_t *tiles);
// Fills in every group's entry. The rest of `entries` must be 0.
void patterns_look_up(const struct patterns *patterns, const uint8_t *tables, uint64_t placing,
                      uint8_t entries[PATTERN_MAX_GROUPS]);

static inline uint8_t pattern_entry(const struct pattern_group *group, const uint8_t *tables,
                                    uint64_t placing)
{
    return tables[group->start + (placing >> group->shift & group->mask)];
}

// The moves needed beyond the Manhattan distance, at least. The product adds up the four bytes.
static inline int patterns_extra_moves(const struct patterns *patterns,
                                       const uint8_t entries[PATTERN_MAX_GROUPS], int gap)
{
    uint32_t all;
    memcpy(&all, entries, sizeof all);
    uint32_t detours =
        (all >> PATTERN_ZONES & 0x0f0f0f0fU) + (all >> patterns->zone_of[gap] & 0x01010101U);
    return 2 * (int)(detours * 0x01010101U >> 24);
}
