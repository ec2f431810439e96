#include "common/solver/exact.h"

#include <stdlib.h>
#include <string.h>

#include "common/solver/grid.h"

enum {
    NODES_PER_SPEND = 1024,
    VISIT_BITS = 15,
};

// Recent boards: a newer one overwrites an older.
struct visits {
    uint64_t placings[1 << VISIT_BITS];
    uint8_t moves_left[1 << VISIT_BITS];
};

// Every tile's cell, and the tables' sum for them.
struct view {
    uint64_t placing;
    int estimate;
};

struct branch {
    struct view direct;
    struct view reflected;
    int gap;
    enum direction direction;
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
        int after = distance + grid_steps(grid, gap, tile - 1) - grid_steps(grid, from, tile - 1);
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
    const struct pattern_group *group = &patterns->groups[patterns->group_of[tile]];
    uint64_t placing = view.placing ^ (uint64_t)(from ^ to) << patterns->shift_of[tile];
    int others = view.estimate - pattern_look_up(group, search->tables, view.placing);
    return (struct view){placing, others + pattern_look_up(group, search->tables, placing)};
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

// Looks up every move before any is judged, so that the slow reads of the tables overlap.
static int list_branches(const struct search *search, const struct branch *at, int previous,
                         struct branch *branches)
{
    const uint8_t *reflection = search->reflection;
    int count = 0;
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        int from = search->grid.source[at->gap][direction];
        if (from == NO_CELL || from == previous)
            continue;
        int tile = search->tiles[from];
        branches[count++] = (struct branch){
            .direct = move_view(search, at->direct, tile, from, at->gap),
            .reflected = move_view(search, at->reflected, reflection[tile - 1] + 1,
                                   reflection[from], reflection[at->gap]),
            .gap = from,
            .direction = direction,
        };
    }
    return count;
}

static bool descend_by_patterns(struct search *search, const struct branch *at, int previous,
                                int moves_left)
{
    if (moves_left == 0)
        return true;
    if (!count_node(search) || was_searched(search, at->direct.placing, moves_left))
        return false;

    struct branch branches[DIRECTION_COUNT];
    int count = list_branches(search, at, previous, branches);
    for (const struct branch *next = branches; next < branches + count; next++) {
        if (next->direct.estimate >= moves_left || next->reflected.estimate >= moves_left)
            continue;
        uint16_t tile = search->tiles[next->gap];
        search->tiles[at->gap] = tile;
        search->steps[moves_left - 1] = (uint8_t)next->direction;
        if (descend_by_patterns(search, next, at->gap, moves_left - 1))
            return true;
        search->tiles[next->gap] = tile;
    }
    return false;
}

static struct view view_of(const struct search *search, const uint16_t *tiles)
{
    uint64_t placing = patterns_placing(search->patterns, tiles);
    return (struct view){placing, patterns_estimate(search->patterns, search->tables, placing)};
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
    struct branch root = {view_of(search, board->tiles), view_of(search, reflected), board->gap};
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
