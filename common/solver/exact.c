#include "common/solver/exact.h"

#include <stdlib.h>
#include <string.h>

#include "common/solver/grid.h"

enum {
    NODES_PER_SPEND = 1024,
    VISIT_BITS = 16,
    BATCH_SIZE = 256,
    MAX_CHILDREN = BATCH_SIZE * DIRECTION_COUNT,
    MAX_SLACK = 7,
    NO_PLACE = -1,
};

// A square board's reflection in its diagonal is as far from solved, and gives a second estimate
// from the same tables. On other boards each cell is its own reflection.
enum view {
    DIRECT,
    REFLECTED,
    VIEW_COUNT,
};

// Recent boards: a newer one overwrites an older.
struct visits {
    uint64_t placings[1 << VISIT_BITS];
    uint8_t moves_left[1 << VISIT_BITS];
};

// What is known of a board is the sum of its tiles' shares.
struct share {
    uint64_t placings[VIEW_COUNT];
    uint64_t tiles; // by cell
    uint64_t distance;
};

struct position {
    struct share sum;
    uint8_t entries[VIEW_COUNT][PATTERN_MAX_GROUPS];
    uint16_t parent; // its place in the level above
    uint8_t direction;
    uint8_t moved; // the tile
    uint8_t gap;
    uint8_t slack; // the detours that the estimates leave room for, added up
};

// The children of one batch of the level above.
struct level {
    int count;
    uint16_t places[MAX_CHILDREN]; // of the `count` positions that are still worth searching
    struct position positions[MAX_CHILDREN];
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
    struct level *levels; // by the moves left
    uint8_t cell_in[VIEW_COUNT][PATTERN_MAX_CELLS];
    uint8_t group_in[VIEW_COUNT][PATTERN_MAX_CELLS];           // by tile
    struct share shares[PATTERN_MAX_CELLS][PATTERN_MAX_CELLS]; // by tile and cell
};

static inline bool count_node(struct search *search)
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

// The search by patterns takes each of its steps for a whole batch of boards, in a loop that does
// not branch on what it reads. The processor then waits for many reads of memory at once.

// False if the board was reached before with as many moves left, and so has nothing new below it.
static bool mark_visited(struct visits *visits, uint64_t placing, int moves_left)
{
    size_t slot = placing * UINT64_C(0x9e3779b97f4a7c15) >> (64 - VISIT_BITS);
    int before = visits->moves_left[slot] * (visits->placings[slot] == placing);
    visits->placings[slot] = placing;
    visits->moves_left[slot] = (uint8_t)(before > moves_left ? before : moves_left);
    return before < moves_left;
}

// Lists the moves from the batch that begins at `first`.
static void list_moves(struct search *search, int moves_left, int first)
{
    const struct level *above = &search->levels[moves_left];
    struct level *level = &search->levels[moves_left - 1];
    int count = 0;
    for (int i = first; i < first + BATCH_SIZE && i < above->count && count_node(search); i++) {
        uint16_t place = above->places[i];
        const struct position *parent = &above->positions[place];
        const int16_t *sources = search->grid.source[parent->gap];
        enum direction back = direction_opposite(parent->direction);
        bool is_new = mark_visited(search->visits, parent->sum.placings[DIRECT], moves_left);
#pragma GCC unroll 4
        for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
            level->positions[count].parent = place;
            level->positions[count].direction = (uint8_t)direction;
            count += is_new & (sources[direction] != NO_CELL) & (direction != back);
        }
    }
    level->count = count;
}

static inline struct share share_swap(const struct share *sum, const struct share *out,
                                      const struct share *in)
{
    return (struct share){
        .placings = {sum->placings[DIRECT] - out->placings[DIRECT] + in->placings[DIRECT],
                     sum->placings[REFLECTED] - out->placings[REFLECTED] + in->placings[REFLECTED]},
        .tiles = sum->tiles - out->tiles + in->tiles,
        .distance = sum->distance - out->distance + in->distance,
    };
}

// Leaves the entries as the parents have them.
static void make_moves(const struct search *search, const struct level *above,
                       struct level *restrict level)
{
    for (int i = 0; i < level->count; i++) {
        struct position *child = &level->positions[i];
        const struct position *parent = &above->positions[child->parent];
        int from = search->grid.source[parent->gap][child->direction];
        uint8_t tile = parent->sum.tiles >> from * PATTERN_CELL_BITS & (PATTERN_MAX_CELLS - 1);
        const struct share *shares = search->shares[tile];
        child->sum = share_swap(&parent->sum, &shares[from], &shares[parent->gap]);
        memcpy(child->entries, parent->entries, sizeof child->entries);
        child->moved = tile;
        child->gap = (uint8_t)from;
        child->slack = 0;
        level->places[i] = (uint16_t)i;
    }
}

// Only the moved tile's group has a new entry.
static void look_up(const struct search *search, enum view view, struct level *restrict level)
{
    const struct pattern_group *groups = search->patterns->groups;
    const uint8_t *tables = search->tables;
    for (int i = 0, count = level->count; i < count; i++) {
        struct position *at = &level->positions[level->places[i]];
        int group = search->group_in[view][at->moved];
        at->entries[view][group] = pattern_entry(&groups[group], tables, at->sum.placings[view]);
    }
}

static void drop_hopeless(const struct search *search, enum view view, struct level *restrict level,
                          int moves_left)
{
    const struct patterns *patterns = search->patterns;
    int kept = 0;
    for (int i = 0, count = level->count; i < count; i++) {
        uint16_t place = level->places[i];
        struct position *at = &level->positions[place];
        int spare =
            moves_left - (int)at->sum.distance -
            patterns_extra_moves(patterns, at->entries[view], search->cell_in[view][at->gap]);
        at->slack += (uint8_t)(spare / 2);
        level->places[kept] = place;
        kept += spare >= 0;
    }
    level->count = kept;
}

static int slack_rank(const struct position *at)
{
    return at->slack < MAX_SLACK ? MAX_SLACK - at->slack : 0;
}

// The boards with most slack go first, since they are the likeliest to have a solution below them.
static void sort_by_slack(struct level *level)
{
    uint16_t places[MAX_CHILDREN];
    memcpy(places, level->places, (size_t)level->count * sizeof *places);
    int starts[MAX_SLACK + 2] = {0};
    for (int i = 0; i < level->count; i++)
        starts[slack_rank(&level->positions[places[i]]) + 1]++;
    for (int rank = 0; rank < MAX_SLACK; rank++)
        starts[rank + 1] += starts[rank];
    for (int i = 0; i < level->count; i++)
        level->places[starts[slack_rank(&level->positions[places[i]])]++] = places[i];
}

// Returns the place, in the level, of a board that `steps` solves; or else NO_PLACE.
static int descend_by_patterns(struct search *search, int moves_left)
{
    struct level *level = &search->levels[moves_left];
    if (moves_left == 0)
        return level->count > 0 ? level->places[0] : NO_PLACE;
    if (level->count > BATCH_SIZE)
        sort_by_slack(level);

    struct level *below = level - 1;
    for (int first = 0; first < level->count && !search->gave_up; first += BATCH_SIZE) {
        list_moves(search, moves_left, first);
        make_moves(search, level, below);
        for (enum view view = 0; view < VIEW_COUNT; view++) {
            look_up(search, view, below);
            drop_hopeless(search, view, below, moves_left - 1);
        }
        int place = descend_by_patterns(search, moves_left - 1);
        if (place != NO_PLACE) {
            search->steps[moves_left - 1] = below->positions[place].direction;
            return below->positions[place].parent;
        }
    }
    return NO_PLACE;
}

static struct position position_of(const struct search *search, const struct board *board)
{
    struct position position = {.direction = DIRECTION_COUNT, .gap = (uint8_t)board->gap};
    for (int cell = 0; cell < board_cells(board); cell++)
        position.sum = share_swap(&position.sum, &(struct share){0},
                                  &search->shares[board->tiles[cell]][cell]);
    for (enum view view = 0; view < VIEW_COUNT; view++)
        patterns_look_up(search->patterns, search->tables, position.sum.placings[view],
                         position.entries[view]);
    return position;
}

// Whether `moves` moves solve the board, given that fewer do not.
static bool descend(struct search *search, const struct board *board, int moves)
{
    if (!search->patterns) {
        memcpy(search->tiles, board->tiles, (size_t)board_cells(board) * sizeof *board->tiles);
        return descend_by_distance(search, board->gap, NO_CELL, board_distance(board), moves);
    }
    struct level *top = &search->levels[moves];
    top->count = 1;
    top->places[0] = 0;
    top->positions[0] = position_of(search, board);
    return descend_by_patterns(search, moves) != NO_PLACE;
}

// Every move changes the distance by one, so all solutions have its parity.
static bool deepen(struct search *search, const struct board *board, struct path *best)
{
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
    grid_init(&search.grid, board->rows, board->cols);
    return deepen(&search, board, best);
}

static void map_cells(struct search *search, const struct board *board)
{
    int side = board->cols;
    for (int cell = 0; cell < board_cells(board); cell++) {
        int reflection = board->rows == side ? cell % side * side + cell / side : cell;
        search->cell_in[DIRECT][cell] = (uint8_t)cell;
        search->cell_in[REFLECTED][cell] = (uint8_t)reflection;
    }
}

static void map_tiles(struct search *search, int cells)
{
    for (int tile = 1; tile < cells; tile++) {
        struct share *shares = search->shares[tile];
        for (int cell = 0; cell < cells; cell++)
            shares[cell] =
                (struct share){.tiles = (uint64_t)tile << cell * PATTERN_CELL_BITS,
                               .distance = (uint64_t)grid_steps(&search->grid, cell, tile - 1)};
        for (enum view view = 0; view < VIEW_COUNT; view++) {
            const uint8_t *cell_in = search->cell_in[view];
            int twin = cell_in[tile - 1] + 1;
            search->group_in[view][tile] = search->patterns->group_of[twin];
            for (int cell = 0; cell < cells; cell++)
                shares[cell].placings[view] = (uint64_t)cell_in[cell]
                                              << search->patterns->shift_of[twin];
        }
    }
}

bool exact_by_patterns(const struct board *board, const struct patterns *patterns,
                       const uint8_t *tables, struct path *best, int64_t max_nodes,
                       struct meter *meter)
{
    struct search search = {
        .nodes_left = max_nodes, .meter = meter, .patterns = patterns, .tables = tables};
    grid_init(&search.grid, board->rows, board->cols);
    map_cells(&search, board);
    map_tiles(&search, board_cells(board));
    search.visits = memory_zeroed(sizeof *search.visits);
    search.levels = memory_resize(NULL, (EXACT_MAX_MOVES + 1) * sizeof *search.levels);
    bool is_proven = deepen(&search, board, best);
    free(search.levels);
    free(search.visits);
    return is_proven;
}
