#include "common/deal.h"

#include <string.h>

#include <stdio.h>
#include <stdlib.h>

#include "common/rng.h"

static struct rng seeded_rng(const struct deal *deal)
{
    char text[SEED_MAX_BYTES + 48];
    int length = snprintf(text, sizeof text, "%d %d %d %s", deal->rows, deal->cols, deal->shuffle,
                          deal->seed);
    return (struct rng){rng_hash(text, (size_t)length)};
}

// Exactly half of all orders are solvable, so drawing again keeps the deal uniform.
static void shuffle_uniformly(struct board *board, struct rng *rng)
{
    do {
        for (int cell = board_cells(board) - 1; cell > 0; cell--)
            board_swap(board, cell, rng_below(rng, cell + 1));
    } while (!board_is_solvable(board) || board_is_solved(board));
}

// The choices are listed without a branch, which a random walk would keep mispredicting.
static void walk(struct board *board, int moves, struct rng *rng)
{
    int came_from = NO_CELL;
    for (int made = 0; made < moves || board_is_solved(board); made++) {
        int choices[DIRECTION_COUNT] = {0};
        int count = 0;
        for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
            int source = choices[count] = board_source(board, direction);
            count += (source != NO_CELL) & (source != came_from);
        }
        came_from = board->gap;
        board_swap(board, board->gap, choices[rng_below(rng, count)]);
    }
}

struct board *deal_board(const struct deal *deal)
{
    struct rng rng = seeded_rng(deal);
    struct board *board = board_solved(deal->rows, deal->cols);
    if (deal->shuffle > 0)
        walk(board, deal->shuffle, &rng);
    else
        shuffle_uniformly(board, &rng);
    return board;
}

int deal_easy_shuffle(int rows, int cols)
{
    return rows + cols + 2;
}

bool deal_equal(const struct deal *one, const struct deal *other)
{
    return one->rows == other->rows && one->cols == other->cols && one->shuffle == other->shuffle &&
           strcmp(one->seed, other->seed) == 0;
}
