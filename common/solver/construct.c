#include "common/solver/construct.h"

#include <stdlib.h>

// Turns a row's last tile into its corner from below, with the gap starting on the tile's left.
// It keeps to the last two columns of the top three rows.
static const enum direction corner_turn[] = {
    DIRECTION_UP,   DIRECTION_LEFT, DIRECTION_DOWN, DIRECTION_DOWN,  DIRECTION_RIGHT,
    DIRECTION_UP,   DIRECTION_LEFT, DIRECTION_UP,   DIRECTION_RIGHT, DIRECTION_DOWN,
    DIRECTION_DOWN, DIRECTION_LEFT, DIRECTION_UP,
};

struct builder {
    struct remainder *remainder;
    const struct board *board;
    int placed; // the cells below this one hold their tiles, and are left alone
    int tile;   // the cell of the tile being carried
};

static int cells_apart(const struct board *board, int one, int other)
{
    return abs(one / board->cols - other / board->cols) +
           abs(one % board->cols - other % board->cols);
}

static bool is_free(const struct builder *builder, int cell)
{
    return cell >= builder->placed && cell != builder->tile;
}

static void step_gap(struct builder *builder, int cell)
{
    int offset = cell - builder->board->gap;
    if (abs(offset) == 1)
        remainder_move(builder->remainder, offset > 0 ? DIRECTION_LEFT : DIRECTION_RIGHT);
    else
        remainder_move(builder->remainder, offset > 0 ? DIRECTION_UP : DIRECTION_DOWN);
}

// Searches breadth first from the goal, so that each cell learns its next step towards it.
static void route_gap(struct builder *builder, int goal)
{
    const struct board *board = builder->board;
    uint64_t seen[BOARD_MAX_CELLS / 64] = {0};
    uint16_t onward[BOARD_MAX_CELLS];
    uint16_t queue[BOARD_MAX_CELLS];
    int count = 0;
    queue[count++] = (uint16_t)goal;
    seen[goal / 64] |= UINT64_C(1) << goal % 64;

    for (int at = 0; at < count; at++) {
        int cell = queue[at];
        if (cell == board->gap) {
            for (int step = at; step > 0; step = onward[step])
                step_gap(builder, queue[onward[step]]);
            return;
        }
        int col = cell % board->cols;
        int beside[] = {cell - board->cols, cell + board->cols, col > 0 ? cell - 1 : NO_CELL,
                        col < board->cols - 1 ? cell + 1 : NO_CELL};
        for (size_t i = 0; i < COUNT_OF(beside); i++) {
            int next = beside[i];
            if (!is_free(builder, next) || next >= board_cells(board) ||
                seen[next / 64] >> next % 64 & 1)
                continue;
            seen[next / 64] |= UINT64_C(1) << next % 64;
            onward[count] = (uint16_t)at;
            queue[count++] = (uint16_t)next;
        }
    }
}

// Up or across, whichever is nearer the gap: a staircase takes 3 moves a step, and a line takes 5.
static int next_cell(const struct builder *builder, int goal)
{
    const struct board *board = builder->board;
    int up = builder->tile - board->cols;
    int cols_right = goal % board->cols - builder->tile % board->cols;
    if (cols_right == 0)
        return up;
    int across = builder->tile + (cols_right > 0 ? 1 : -1);
    bool can_rise = builder->tile / board->cols > goal / board->cols && is_free(builder, up);
    return can_rise && cells_apart(board, board->gap, up) < cells_apart(board, board->gap, across)
               ? up
               : across;
}

static void carry_tile(struct builder *builder, int goal)
{
    while (builder->tile != goal) {
        int next = next_cell(builder, goal);
        route_gap(builder, next);
        step_gap(builder, builder->tile);
        builder->tile = next;
    }
}

static void place_corner(struct builder *builder)
{
    int corner = builder->placed;
    int below = corner + builder->board->cols;
    builder->tile = board_find(builder->board, corner + 1);
    if (builder->tile == corner)
        return;

    carry_tile(builder, below);
    if (builder->board->gap == corner) {
        step_gap(builder, below);
        return;
    }
    route_gap(builder, below - 1);
    for (size_t i = 0; i < COUNT_OF(corner_turn); i++)
        remainder_move(builder->remainder, corner_turn[i]);
}

void construct_row(struct remainder *remainder)
{
    struct builder builder = {.remainder = remainder, .board = remainder->board};
    for (; builder.placed < builder.board->cols - 1; builder.placed++) {
        builder.tile = board_find(builder.board, builder.placed + 1);
        carry_tile(&builder, builder.placed);
    }
    place_corner(&builder);
}

// The 12 boards of 2 by 2 form a ring, so going round it finds the goal.
static void turn_last_square(struct remainder *remainder)
{
    static const enum direction clockwise[] = {DIRECTION_LEFT, DIRECTION_UP, DIRECTION_DOWN,
                                               DIRECTION_RIGHT};
    static const enum direction anticlockwise[] = {DIRECTION_UP, DIRECTION_RIGHT, DIRECTION_LEFT,
                                                   DIRECTION_DOWN};
    enum {
        RING = 12
    };
    struct board *trial = board_clone(remainder->board);
    int moves = 0;
    for (; moves < RING && !board_is_solved(trial); moves++)
        board_move(trial, clockwise[trial->gap]);
    free(trial);

    const enum direction *way = moves <= RING / 2 ? clockwise : anticlockwise;
    for (int left = moves <= RING / 2 ? moves : RING - moves; left > 0; left--)
        remainder_move(remainder, way[remainder->board->gap]);
}

void construct_rest(struct remainder *remainder)
{
    while (remainder->board->rows > 2) {
        construct_row(remainder);
        remainder_drop_row(remainder);
    }
    turn_last_square(remainder);
}
