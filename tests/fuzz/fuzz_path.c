// Paths: all of the moves are made or none, and what was made can be written and played again.
// The input is a byte each for the rows, the columns and the shuffle, then the text.
#include "common/move.h"
#include "tests/fuzz/fuzz.h"

static void check_replays(const struct board *start, const struct path *made,
                          const struct board *end)
{
    struct buffer written = {0};
    struct board *board = board_clone(start);
    struct path again = {0};
    struct problem problem;
    path_format(made, &written);
    bool is_made = move_by_notation(board, buffer_text(&written), &again, &problem);
    assert(is_made && board_equal(board, end));
    assert(again.length == made->length && memcmp(again.steps, made->steps, made->length) == 0);
    path_free(&again);
    free(board);
    buffer_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3)
        return 0;
    struct deal deal = {2 + data[0] % 12, 2 + data[1] % 12, 1 + data[2] % 16, "path"};
    struct board *start = deal_board(&deal);
    struct board *board = board_clone(start);
    char *text = fuzz_text(data + 3, size - 3);
    struct path made = {0};
    struct problem problem;
    if (move_by_notation(board, text, &made, &problem)) {
        assert(made.length > 0 && board_is_solvable(board));
        assert(board_is_solved(board) == (board_distance(board) == 0));
        check_replays(start, &made, board);
    } else {
        assert(made.length == 0 && board_equal(board, start));
        check_problem(&problem);
    }
    path_free(&made);
    free(text);
    free(board);
    free(start);
    return 0;
}
