#include "common/solver/beam.h"

#include <stdlib.h>
#include <string.h>

#include "common/solver/scoring.h"

enum {
    MAX_LINKS = 12 << 20, // 48 MB of history
    MAX_DEPTH = 8192,
    SEEN_PER_NODE = 16,
    MIN_SEEN_BITS = 13,
    SPARE_BUCKETS = 128,
    WORK_PER_NODE = 8,
};

// A link names a board by how it was reached: its parent's link's place, times 4, plus the move.
// The start is at place 0.
struct node {
    uint64_t key;
    int cost;
    int rank; // the cost, and the gap's distance from its errand
    uint32_t link;
    uint16_t parent; // its place in the level above
    int16_t gap;
    int16_t errand;  // the cell of the tile that the gap should fetch
    int16_t missing; // wanted tiles away from home
};

struct level {
    struct node *nodes; // best first
    uint16_t *tiles;    // a board for each node
    int count;
    uint32_t first_place; // of its nodes' links
};

struct beam {
    struct scoring scoring;
    int cells;
    int width;
    int errand_tile;
    struct level level;
    struct level spare;
    struct node *children;
    int child_count;
    int *order; // of the children, best first
    int *buckets;
    uint32_t *links;
    uint32_t max_links;
    uint32_t *seen; // part of each key; a newer one may overwrite it
    int seen_bits;
};

static uint16_t *tiles_of(const struct beam *beam, const struct level *level, int index)
{
    return level->tiles + (size_t)index * (size_t)beam->cells;
}

static struct beam *beam_new(const struct board *board, int wanted, int width)
{
    struct beam *beam = memory_zeroed(sizeof *beam);
    scoring_init(&beam->scoring, board->rows, board->cols, wanted);
    beam->cells = board_cells(board);
    beam->width = width;
    beam->errand_tile = 1;
    size_t nodes = (size_t)width;
    struct level *levels[] = {&beam->level, &beam->spare};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        levels[i]->nodes = memory_zeroed(nodes * sizeof(struct node));
        levels[i]->tiles = memory_zeroed(nodes * (size_t)beam->cells * sizeof(uint16_t));
    }
    beam->children = memory_zeroed(nodes * DIRECTION_COUNT * sizeof(struct node));
    beam->order = memory_zeroed(nodes * DIRECTION_COUNT * sizeof(int));
    beam->buckets = memory_zeroed((nodes * DIRECTION_COUNT + SPARE_BUCKETS + 2) * sizeof(int));
    beam->max_links = width < MAX_LINKS / MAX_DEPTH ? (uint32_t)width * MAX_DEPTH : MAX_LINKS;
    beam->links = memory_resize(NULL, beam->max_links * sizeof(uint32_t));
    beam->seen_bits = MIN_SEEN_BITS;
    while (1 << beam->seen_bits < width * SEEN_PER_NODE)
        beam->seen_bits++;
    beam->seen = memory_zeroed(sizeof(uint32_t) << beam->seen_bits);
    return beam;
}

static void beam_free(struct beam *beam)
{
    void *blocks[] = {
        beam->level.nodes, beam->level.tiles, beam->spare.nodes, beam->spare.tiles, beam->children,
        beam->order,       beam->buckets,     beam->links,       beam->seen,        beam};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
}

// Costs and keys are only compared, so the start's can be anything.
static void start_from(struct beam *beam, const struct board *board)
{
    struct node start = {
        .key = UINT64_MAX, .gap = (int16_t)board->gap, .errand = (int16_t)board_find(board, 1)};
    for (int cell = 0; cell < beam->scoring.wanted; cell++)
        if (board->tiles[cell] != cell + 1)
            start.missing++;
    beam->level.nodes[beam->level.count++] = start;
    memcpy(beam->level.tiles, board->tiles, (size_t)beam->cells * sizeof(uint16_t));
}

// The whole level shares an errand: the first tile that its best board lacks. If each board had its
// own, finishing one would look like a loss, since the next is further off.
static void choose_errand(struct beam *beam)
{
    struct level *level = &beam->level;
    if (beam->scoring.gap_cost == 0 || level->nodes[0].errand != beam->errand_tile - 1)
        return;
    beam->errand_tile = 1;
    while (level->tiles[beam->errand_tile - 1] == beam->errand_tile)
        beam->errand_tile++;
    for (int i = 0; i < level->count; i++) {
        const uint16_t *tiles = tiles_of(beam, level, i);
        int16_t cell = 0;
        while (tiles[cell] != beam->errand_tile)
            cell++;
        level->nodes[i].errand = cell;
    }
}

static void add_children(struct beam *beam, int index)
{
    const struct scoring *scoring = &beam->scoring;
    const struct node parent = beam->level.nodes[index];
    const uint16_t *tiles = tiles_of(beam, &beam->level, index);
    uint32_t place = beam->level.first_place + (uint32_t)index;
    enum direction back =
        place == 0 ? DIRECTION_COUNT : direction_opposite(parent.link % DIRECTION_COUNT);

    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        int from = scoring->grid.source[parent.gap][direction];
        if (from == NO_CELL || direction == back)
            continue;
        int tile = tiles[from];
        int to = parent.gap;
        int errand = tile == beam->errand_tile ? to : parent.errand;
        int cost = parent.cost + scoring_cost_change(scoring, tiles, from, to);
        int left_home = (from == tile - 1) - (to == tile - 1);
        int missing = parent.missing + left_home * (tile <= scoring->wanted);
        beam->children[beam->child_count++] = (struct node){
            .key = parent.key + scoring_key_change(scoring, tile, from, to),
            .cost = cost,
            .rank = cost + scoring->gap_cost * grid_steps(&scoring->grid, from, errand),
            .link = place * DIRECTION_COUNT + direction,
            .parent = (uint16_t)index,
            .gap = (int16_t)from,
            .errand = (int16_t)errand,
            .missing = (int16_t)missing,
        };
    }
}

// A counting sort, in which close ranks share a bucket if they span too many.
static void sort_children(struct beam *beam)
{
    const struct node *children = beam->children;
    int count = beam->child_count;
    int lowest = children[0].rank;
    int highest = lowest;
    for (int i = 0; i < count; i++) {
        lowest = children[i].rank < lowest ? children[i].rank : lowest;
        highest = children[i].rank > highest ? children[i].rank : highest;
    }
    int shift = 0;
    while ((highest - lowest) >> shift > count + SPARE_BUCKETS)
        shift++;

    int last = (highest - lowest) >> shift;
    int *starts = memset(beam->buckets, 0, (size_t)(last + 2) * sizeof(int));
    for (int i = 0; i < count; i++)
        starts[((children[i].rank - lowest) >> shift) + 1]++;
    for (int bucket = 0; bucket < last; bucket++)
        starts[bucket + 1] += starts[bucket];
    for (int i = 0; i < count; i++)
        beam->order[starts[(children[i].rank - lowest) >> shift]++] = i;
}

// True the first time. Remembering earlier depths too is what drives the beam out of a dead end.
static bool mark_seen(struct beam *beam, uint64_t key)
{
    uint32_t *slot = &beam->seen[key >> (64 - beam->seen_bits)];
    uint32_t mark = (uint32_t)(key >> 12);
    bool is_new = *slot != mark;
    *slot = mark;
    return is_new;
}

static void keep_best_children(struct beam *beam)
{
    struct level above = beam->level;
    struct level next = beam->spare;
    next.count = 0;
    next.first_place = above.first_place + (uint32_t)above.count;
    for (int i = 0; i < beam->child_count && next.count < beam->width; i++) {
        const struct node *child = &beam->children[beam->order[i]];
        next.nodes[next.count] = *child;
        next.count += mark_seen(beam, child->key);
    }
    for (int i = 0; i < next.count; i++) {
        const struct node *node = &next.nodes[i];
        const uint16_t *before = tiles_of(beam, &above, node->parent);
        uint16_t *tiles =
            memcpy(tiles_of(beam, &next, i), before, (size_t)beam->cells * sizeof *before);
        tiles[above.nodes[node->parent].gap] = before[node->gap];
        tiles[node->gap] = BOARD_GAP;
        beam->links[next.first_place + (uint32_t)i] = node->link;
    }
    beam->level = next;
    beam->spare = above;
}

// Leaves in *best the goal, or failing that the best board seen.
static bool search(struct beam *beam, int patience, struct node *best, struct meter *meter)
{
    for (int idle = 0; idle < patience; idle++) {
        if (beam->level.first_place + 2 * (uint32_t)beam->width > beam->max_links)
            return false;
        choose_errand(beam);
        beam->child_count = 0;
        for (int i = 0; i < beam->level.count; i++)
            add_children(beam, i);
        for (int i = 0; i < beam->child_count; i++) {
            if (beam->children[i].missing == 0) {
                *best = beam->children[i];
                return true;
            }
        }

        sort_children(beam);
        keep_best_children(beam);
        if (beam->level.count == 0 || !meter_spend(meter, beam->level.count * WORK_PER_NODE))
            return false;
        if (beam->level.nodes[0].cost < best->cost) {
            *best = beam->level.nodes[0];
            idle = 0;
        }
    }
    return false;
}

static void follow_links(const struct beam *beam, uint32_t link, struct remainder *remainder)
{
    struct path backwards = {0};
    path_add(&backwards, link % DIRECTION_COUNT);
    while (link >= DIRECTION_COUNT) {
        link = beam->links[link / DIRECTION_COUNT];
        path_add(&backwards, link % DIRECTION_COUNT);
    }
    while (backwards.length > 0)
        remainder_move(remainder, backwards.steps[--backwards.length]);
    path_free(&backwards);
}

static bool has_placed(const struct board *board, int wanted)
{
    for (int cell = 0; cell < wanted; cell++)
        if (board->tiles[cell] != cell + 1)
            return false;
    return true;
}

bool beam_place(struct remainder *remainder, int wanted, int width, struct meter *meter)
{
    const struct board *board = remainder->board;
    if (has_placed(board, wanted))
        return true;

    struct beam *beam = beam_new(board, wanted, width < UINT16_MAX ? width : UINT16_MAX);
    start_from(beam, board);
    struct node best = {.gap = NO_CELL};
    // Moves without progress: enough to cross the board and back, and to turn a corner.
    int patience = 2 * (board->rows + board->cols) + 60;
    bool is_placed = search(beam, patience, &best, meter);
    if (best.gap != NO_CELL)
        follow_links(beam, best.link, remainder);
    beam_free(beam);
    return is_placed;
}
