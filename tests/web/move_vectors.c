// Prints, a JSON object a line, what the core makes of every move and every click on many boards.
#include <stdio.h>
#include <stdlib.h>

#include "common/deal.h"

static const char letters[DIRECTION_COUNT + 1] = "UDLR";

static void print_board(const struct board *board)
{
    printf("{\"rows\":%d,\"cols\":%d,\"solved\":%s,\"tiles\":[", board->rows, board->cols,
           board_is_solved(board) ? "true" : "false");
    for (int cell = 0; cell < board_cells(board); cell++)
        printf("%s%d", cell ? "," : "", board->tiles[cell]);
    printf("]}");
}

static void print_moves(const struct board *board)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        struct board *after = board_clone(board);
        bool moved = board_move(after, (enum direction)direction);
        printf("%s\"%c\":{\"tile\":%d,\"after\":", direction ? "," : "", letters[direction],
               moved ? after->tiles[board->gap] : 0);
        print_board(after);
        printf("}");
        free(after);
    }
}

static void print_slides(const struct board *board)
{
    for (int cell = 0; cell < board_cells(board); cell++) {
        enum direction direction = DIRECTION_UP;
        printf("%s\"", cell ? "," : "");
        for (int left = board_slide_length(board, cell, &direction); left > 0; left--)
            putchar(letters[direction]);
        putchar('"');
    }
}

static void print_vector(const struct deal *deal)
{
    struct board *board = deal_board(deal);
    printf("{\"board\":");
    print_board(board);
    printf(",\"moves\":{");
    print_moves(board);
    printf("},\"slides\":[");
    print_slides(board);
    printf("]}\n");
    free(board);
}

int main(void)
{
    static const int sides[] = {BOARD_MIN_SIDE, 3, 4, 7, BOARD_MAX_SIDE};
    const int count = sizeof sides / sizeof *sides;
    for (int index = 0; index < count * count * 20; index++) {
        // A shuffle of 0 is a uniform deal, and one of 1 is a move from a win.
        struct deal deal = {.rows = sides[index % count],
                            .cols = sides[index / count % count],
                            .shuffle = index % 2 * (index % 7)};
        snprintf(deal.seed, sizeof deal.seed, "%d", index);
        print_vector(&deal);
    }
    return 0;
}
