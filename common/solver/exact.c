#include "common/solver/exact.h"

#include <stdlib.h>
#include <string.h>

#include "common/solver/grid.h"

enum {
    NODES_PER_SPEND = 1024,
    VISIT_BITS = 16,
};

// Recent boards: a newer one overwrites an older.
struct visits {
    uint64_t placings[1 << VISIT_BITS];
    uint8_t moves_left[1 << VISIT_BITS];
};

// Every tile's cell, and the tables' entries for them.
struct view {
    uint64_t placing;
    uint32_t entries;
};

struct position {
    struct view direct;
    struct view reflected;
    int gap;
    int distance;
};

struct search {
    struct grid grid;
    uint16_t tiles[BOARD_MAX_CELLS];    // the gap's own cell is not kept up
    uint8_t steps[EXACT_MAX_MOVES + 1]; // by the moves left after each
    int64_t nodes_left;
    bool gave_up;
    struct meter *meter;

    const struct patterns *patterns; // or NULL, for Manhattan distance
    const uint8_t *tables;
    struct visits *visits;
    // A square board's reflection in its diagonal is as far from solved, and gives a second
    // estimate from the same tables. On other boards each cell is its own reflection.
    uint8_t reflection[PATTERN_MAX_CELLS];
};

static bool count_node(struct search *search)
{
    if (--search->nodes_left % NODES_PER_SPEND == 0)
        search->gave_up |= !meter_spend(search->meter, NODES_PER_SPEND) || search->nodes_left <= 0;
    return !search->gave_up;
}

static inline int distance_change(const struct grid *grid, int tile, int from, int to)
{
    return grid_steps(grid, to, tile - 1) - grid_steps(grid, from, tile - 1);
}

static bool descend_by_distance(struct search *search, int gap, int previous, int distance,
                                int moves_left)
{
    if (moves_left == 0)
        return true;
    if (!count_node(search))
        return false;

    const struct grid *grid = &search->grid;
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        int from = grid->source[gap][direction];
        if (from == NO_CELL || from == previous)
            continue;
        uint16_t tile = search->tiles[from];
        int after = distance + distance_change(grid, tile, from, gap);
        if (after >= moves_left)
            continue;
        search->tiles[gap] = tile;
        search->steps[moves_left - 1] = (uint8_t)direction;
        if (descend_by_distance(search, from, gap, after, moves_left - 1))
            return true;
        search->tiles[from] = tile;
    }
    return false;
}

static inline struct view move_view(const struct search *search, struct view view, int tile,
                                    int from, int to)
{
    const struct patterns *patterns = search->patterns;
    int group = patterns->group_of[tile];
    uint64_t placing = view.placing ^ (uint64_t)(from ^ to) << patterns->shift_of[tile];
    uint32_t entry = pattern_entry(&patterns->groups[group], search->tables, placing);
    return (struct view){placing, (view.entries & ~(0xffU << 8 * group)) | entry << 8 * group};
}

// A board that was reached before, with as many moves left, has nothing new below it.
static bool was_searched(struct search *search, uint64_t placing, int moves_left)
{
    size_t slot = placing * UINT64_C(0x9e3779b97f4a7c15) >> (64 - VISIT_BITS);
    struct visits *visits = search->visits;
    if (visits->placings[slot] == placing && visits->moves_left[slot] >= moves_left)
        return true;
    visits->placings[slot] = placing;
    visits->moves_left[slot] = (uint8_t)moves_left;
    return false;
}

static bool descend_by_patterns(struct search *search, const struct position *at, int previous,
                                int moves_left)
{
    if (moves_left == 0)
        return true;
    if (!count_node(search) || was_searched(search, at->direct.placing, moves_left))
        return false;

    const struct grid *grid = &search->grid;
    const uint8_t *reflection = search->reflection;
    int gap = at->gap;
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        int from = grid->source[gap][direction];
        if (from == NO_CELL || from == previous)
            continue;
        uint16_t tile = search->tiles[from];
        struct position next = {
            .direct = move_view(search, at->direct, tile, from, gap),
            .gap = from,
            .distance = at->distance + distance_change(grid, tile, from, gap),
        };
        int spare = moves_left - 1 - next.distance;
        if (patterns_extra_moves(search->patterns, next.direct.entries, from) > spare)
            continue;
        next.reflected = move_view(search, at->reflected, reflection[tile - 1] + 1,
                                   reflection[from], reflection[gap]);
        if (patterns_extra_moves(search->patterns, next.reflected.entries, reflection[from]) >
            spare)
            continue;
        search->tiles[gap] = tile;
        search->steps[moves_left - 1] = (uint8_t)direction;
        if (descend_by_patterns(search, &next, gap, moves_left - 1))
            return true;
        search->tiles[from] = tile;
    }
    return false;
}

static struct view view_of(const struct search *search, const uint16_t *tiles)
{
    uint64_t placing = patterns_placing(search->patterns, tiles);
    return (struct view){placing, patterns_entries(search->patterns, search->tables, placing)};
}

// Whether `moves` moves solve the board, given that fewer do not.
static bool descend(struct search *search, const struct board *board, int moves)
{
    memcpy(search->tiles, board->tiles, (size_t)board_cells(board) * sizeof *board->tiles);
    if (!search->patterns)
        return descend_by_distance(search, board->gap, NO_CELL, board_distance(board), moves);

    uint16_t reflected[PATTERN_MAX_CELLS] = {0};
    for (int cell = 0; cell < board_cells(board); cell++)
        if (cell != board->gap)
            reflected[search->reflection[cell]] = search->reflection[board->tiles[cell] - 1] + 1;
    struct position root = {view_of(search, board->tiles), view_of(search, reflected), board->gap,
                            board_distance(board)};
    return descend_by_patterns(search, &root, NO_CELL, moves);
}

// Every move changes the distance by one, so all solutions have its parity.
static bool deepen(struct search *search, const struct board *board, struct path *best)
{
    grid_init(&search->grid, board->rows, board->cols);
    for (int moves = board_distance(board); (size_t)moves < best->length; moves += 2) {
        if (moves > EXACT_MAX_MOVES)
            return false;
        if (descend(search, board, moves)) {
            best->length = 0;
            while (moves > 0)
                path_add(best, search->steps[--moves]);
            return true;
        }
        if (search->gave_up)
            return false;
    }
    return true;
}

bool exact_by_distance(const struct board *board, struct path *best, int64_t max_nodes,
                       struct meter *meter)
{
    struct search search = {.nodes_left = max_nodes, .meter = meter};
    return deepen(&search, board, best);
}

bool exact_by_patterns(const struct board *board, const struct patterns *patterns,
                       const uint8_t *tables, struct path *best, int64_t max_nodes,
                       struct meter *meter)
{
    struct search search = {
        .nodes_left = max_nodes, .meter = meter, .patterns = patterns, .tables = tables};
    int side = board->cols;
    for (int cell = 0; cell < board_cells(board); cell++)
        search.reflection[cell] =
            (uint8_t)(board->rows == side ? cell % side * side + cell / side : cell);
    search.visits = memory_zeroed(sizeof *search.visits);
    bool is_proven = deepen(&search, board, best);
    free(search.visits);
    return is_proven;
}
