#include "common/deal.h"

#include <string.h>

#include <stdio.h>
#include <stdlib.h>

#include "common/rng.h"

// A single board's text begins with a digit, so no seed deals a series' board on its own.
static struct rng seeded_rng(const struct deal *deal, int stage)
{
    char text[SEED_MAX_BYTES + 80];
    int length = 0;
    if (deal->series != SERIES_NONE)
        length = snprintf(text, sizeof text, "%s %d of %d ",
                          deal->series == SERIES_RELAY ? "relay" : "marathon", stage + 1,
                          deal_stages(deal));
    length += snprintf(text + length, sizeof text - (size_t)length, "%d %d %d %s", deal->rows,
                       deal->cols, deal->shuffle, deal->seed);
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

int deal_stages(const struct deal *deal)
{
    if (deal->series == SERIES_RELAY)
        return deal->rows - BOARD_MIN_SIDE + 1;
    return deal->series == SERIES_NONE ? 1 : deal->series;
}

struct shape deal_stage_size(const struct deal *deal, int stage)
{
    int less = deal->series == SERIES_RELAY ? stage : 0;
    return (struct shape){.rows = deal->rows - less, .cols = deal->cols - less};
}

int deal_length(const struct deal *deal, int first, int end)
{
    int length = 0;
    for (int stage = first; stage < end; stage++) {
        struct shape size = deal_stage_size(deal, stage);
        length += size.rows * size.cols * (size.rows + size.cols);
    }
    return length;
}

struct board *deal_board(const struct deal *deal)
{
    return deal_stage_board(deal, 0);
}

struct board *deal_stage_board(const struct deal *deal, int stage)
{
    struct rng rng = seeded_rng(deal, stage);
    struct shape size = deal_stage_size(deal, stage);
    struct board *board = board_solved(size.rows, size.cols);
    if (deal->shuffle > 0)
        walk(board, deal->shuffle, &rng);
    else
        shuffle_uniformly(board, &rng);
    return board;
}

bool deal_check_series(const struct deal *deal, struct problem *problem)
{
    bool is_relay = deal->series == SERIES_RELAY;
    if (is_relay && (deal->rows != deal->cols || deal->rows <= BOARD_MIN_SIDE))
        return REFUSE(
            problem, ERROR_BAD_REQUEST,
            "A \"relay\" starts from a square board of 3 by 3 or more. Give such a size.");
    return deal->series == SERIES_NONE || deal->shuffle <= SERIES_SHUFFLE_MAX ||
           REFUSE(problem, ERROR_BAD_REQUEST, "In a \"%s\", \"shuffle\" is at most %d.",
                  is_relay ? "relay" : "marathon", SERIES_SHUFFLE_MAX);
}

int deal_easy_shuffle(int rows, int cols)
{
    return rows + cols + 2;
}

bool deal_equal(const struct deal *one, const struct deal *other)
{
    return one->rows == other->rows && one->cols == other->cols && one->shuffle == other->shuffle &&
           one->series == other->series && strcmp(one->seed, other->seed) == 0;
}
