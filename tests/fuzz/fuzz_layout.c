// Layouts: what is accepted is fit to play, and reads back from both ways of writing it.
// The input is a byte each for the rows and the columns asked for, then the text.
#include "common/render.h"
#include "tests/fuzz/fuzz.h"

static int side_of(uint8_t byte)
{
    return byte >= BOARD_MIN_SIDE && byte <= BOARD_MAX_SIDE ? byte : 0;
}

static void check_reads_back(const struct board *board, struct buffer *written)
{
    struct problem problem;
    struct board *again = layout_parse(buffer_text(written), (struct shape){0}, &problem);
    assert(again && board_equal(board, again));
    free(again);
    buffer_free(written);
}

static void check_board(const struct board *board, struct shape asked)
{
    assert(!asked.rows || asked.rows == board->rows);
    assert(!asked.cols || asked.cols == board->cols);
    assert(board->tiles[board->gap] == BOARD_GAP);
    assert(board_is_solvable(board) && board_distance(board) > 0);
    for (int tile = 1; tile < board_cells(board); tile++)
        assert(board_find(board, tile) != NO_CELL);

    struct buffer written = {0};
    layout_format(board, &written);
    check_reads_back(board, &written);
    render_board(&written, board->rows, board->cols, board->tiles);
    check_reads_back(board, &written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    struct shape asked = {side_of(data[0]), side_of(data[1])};
    char *text = fuzz_text(data + 2, size - 2);
    struct problem problem;
    struct board *board = layout_parse(text, asked, &problem);
    if (board)
        check_board(board, asked);
    else
        check_problem(&problem);
    free(board);
    free(text);
    return 0;
}
