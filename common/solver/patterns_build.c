// Fills each table by breadth-first search from the goal. Moves of other tiles are free, so all the
// cells that the gap can reach are handled at once, as a set of bits.
#include <stdlib.h>
#include <string.h>

#include "common/solver/patterns.h"

enum {
    UNREACHED = 0xff,
    WORD_BITS = 64,
    WORK_PER_PLACING = 8,
};

struct sweep {
    int cols;
    int group_size;
    unsigned all_cells;
    unsigned has_left; // the cells outside the first column
    unsigned beside[PATTERN_MAX_CELLS];
    unsigned zones[PATTERN_ZONES];
    uint8_t steps_home[PATTERN_MAX_CELLS][PATTERN_MAX_CELLS]; // by slot and cell
    uint8_t *table;
    uint16_t *gaps; // by placing: where the gap has been
    size_t words;
    // Sets of placings, which unlike queues are walked in the order of memory.
    uint64_t *level;
    uint64_t *next_level;
};

static unsigned cells_beside(const struct sweep *sweep, unsigned cells)
{
    return (cells << sweep->cols | cells >> sweep->cols | (cells & sweep->has_left) >> 1 |
            (cells << 1 & sweep->has_left)) &
           sweep->all_cells;
}

static unsigned spread_gap(const struct sweep *sweep, unsigned gaps, unsigned open)
{
    for (unsigned before = 0; gaps != before;) {
        before = gaps;
        gaps |= cells_beside(sweep, gaps) & open;
        gaps |= cells_beside(sweep, gaps) & open;
    }
    return gaps;
}

static unsigned cell_in(uint32_t placing, int slot)
{
    return placing >> slot * PATTERN_CELL_BITS & (PATTERN_MAX_CELLS - 1);
}

static void reach(struct sweep *sweep, uint32_t placing, unsigned gap)
{
    uint64_t is_new = ~(unsigned)sweep->gaps[placing] >> gap & 1;
    sweep->next_level[placing / WORD_BITS] |= is_new << placing % WORD_BITS;
    sweep->gaps[placing] |= (uint16_t)(1U << gap);
}

// A zone that the gap has not reached by the placing's first visit takes at least two moves more.
static uint8_t first_entry(const struct sweep *sweep, uint32_t placing, unsigned gaps, int depth)
{
    int extra = depth;
    for (int slot = 0; slot < sweep->group_size; slot++)
        extra -= sweep->steps_home[slot][cell_in(placing, slot)];
    int entry = (extra / 2 < PATTERN_MAX_DETOURS ? extra / 2 : PATTERN_MAX_DETOURS)
                << PATTERN_ZONES;
    for (int zone = 0; zone < PATTERN_ZONES; zone++)
        entry |= !(gaps & sweep->zones[zone]) << zone;
    return (uint8_t)entry;
}

// No move joins two placings of one level, since each changes a tile's colour on a chessboard. So
// `gaps` holds nothing of the next level yet.
static void expand(struct sweep *sweep, uint32_t placing, int depth)
{
    unsigned open = sweep->all_cells;
    for (int slot = 0; slot < sweep->group_size; slot++)
        open &= ~(1U << cell_in(placing, slot));
    unsigned gaps = spread_gap(sweep, sweep->gaps[placing], open);
    sweep->gaps[placing] = (uint16_t)gaps;
    if (sweep->table[placing] == UNREACHED)
        sweep->table[placing] = first_entry(sweep, placing, gaps, depth);

    for (int slot = 0; slot < sweep->group_size; slot++) {
        unsigned from = cell_in(placing, slot);
        for (unsigned targets = sweep->beside[from] & gaps; targets; targets &= targets - 1) {
            unsigned to = (unsigned)__builtin_ctz(targets);
            reach(sweep, placing ^ (from ^ to) << slot * PATTERN_CELL_BITS, from);
        }
    }
}

// False when the level was empty, or the search was stopped.
static bool expand_level(struct sweep *sweep, int depth, struct meter *meter)
{
    uint64_t *level = sweep->next_level;
    sweep->next_level = sweep->level;
    sweep->level = level;

    bool has_placings = false;
    for (size_t word = 0; word < sweep->words; word++) {
        for (; level[word]; level[word] &= level[word] - 1) {
            if (!meter_spend(meter, WORK_PER_PLACING))
                return false;
            expand(sweep, (uint32_t)(word * WORD_BITS) + __builtin_ctzll(level[word]), depth);
            has_placings = true;
        }
    }
    return has_placings;
}

static void map_cells(struct sweep *sweep, const struct patterns *patterns, uint32_t home)
{
    int cols = patterns->cols;
    int cells = patterns->rows * cols;
    sweep->cols = cols;
    sweep->all_cells = (1U << cells) - 1;
    for (int cell = 0; cell < cells; cell++) {
        sweep->has_left |= (unsigned)(cell % cols > 0) << cell;
        sweep->zones[patterns->zone_of[cell]] |= 1U << cell;
    }
    for (int cell = 0; cell < cells; cell++) {
        sweep->beside[cell] = cells_beside(sweep, 1U << cell);
        for (int slot = 0; slot < sweep->group_size; slot++) {
            int goal = (int)cell_in(home, slot);
            sweep->steps_home[slot][cell] =
                (uint8_t)(abs(cell / cols - goal / cols) + abs(cell % cols - goal % cols));
        }
    }
}

static void build_group(const struct patterns *patterns, const struct pattern_group *group,
                        uint32_t home, uint8_t *table, struct meter *meter)
{
    size_t entries = (size_t)group->mask + 1;
    size_t words = entries / WORD_BITS + 1;
    struct sweep sweep = {
        .group_size = group->size,
        .table = memset(table, UNREACHED, entries),
        .gaps = memory_zeroed(entries * sizeof(uint16_t)),
        .words = words,
        .level = memory_zeroed(words * sizeof(uint64_t)),
        .next_level = memory_zeroed(words * sizeof(uint64_t)),
    };
    map_cells(&sweep, patterns, home);
    reach(&sweep, home, (unsigned)(patterns->rows * patterns->cols - 1));
    for (int depth = 0; expand_level(&sweep, depth, meter);)
        depth++;
    free(sweep.gaps);
    free(sweep.level);
    free(sweep.next_level);
}

bool patterns_build(const struct patterns *patterns, uint8_t *tables, struct meter *meter)
{
    struct board *goal = board_solved(patterns->rows, patterns->cols);
    uint64_t home = patterns_placing(patterns, goal->tiles);
    for (int i = 0; i < patterns->group_count && !meter->is_stopped; i++) {
        const struct pattern_group *group = &patterns->groups[i];
        build_group(patterns, group, home >> group->shift & group->mask, tables + group->start,
                    meter);
    }
    free(goal);
    return !meter->is_stopped;
}
