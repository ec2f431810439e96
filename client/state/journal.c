#include "client/state/journal.h"

#include <stdlib.h>

#include "common/move.h"

void journal_clear(struct journal *journal)
{
    free(journal->start);
    free(journal->times);
    path_free(&journal->path);
    *journal = (struct journal){0};
}

void journal_begin(struct journal *journal, const struct board *start, int64_t now)
{
    journal_clear(journal);
    journal->start = board_clone(start);
    journal->dealt_at = now;
}

void journal_add(struct journal *journal, enum direction direction, int64_t now)
{
    struct path *path = &journal->path;
    if (!journal->start)
        return;
    size_t capacity = path->capacity;
    path_add(path, direction);
    if (path->capacity != capacity)
        journal->times = memory_resize(journal->times, path->capacity * sizeof *journal->times);
    // A key that was held may be older than the times that the server gave.
    int64_t before = path->length > 1 ? journal->times[path->length - 2] : 0;
    int64_t time = now - journal->dealt_at;
    journal->times[path->length - 1] = time > before ? time : before;
}

void journal_undo(struct journal *journal)
{
    if (journal->path.length > 0)
        journal->path.length--;
}

void journal_take_history(struct journal *journal, const struct history_response *history,
                          int64_t now)
{
    struct problem problem;
    struct board *board = board_from_tiles((int)history->rows, (int)history->cols,
                                           history->tiles.cells, history->tiles.count, &problem);
    journal_clear(journal);
    if (!board)
        return;
    journal_begin(journal, board, now - history->total_ms);
    struct path made = later_boards_read_path(history->path, NOTATION_MAX_MOVES);

    int64_t time = journal->dealt_at;
    for (size_t i = 0; i < made.length; i++) {
        int64_t gap = i < history->gaps_ms.count ? history->gaps_ms.values[i] : 0;
        time += gap > 0 && gap <= now - time ? gap : 0;
        journal_add(journal, made.steps[i], time);
    }
    path_free(&made);
    free(board);
}

bool journal_leads_to(const struct journal *journal, const struct later_boards *later,
                      const struct board *board, int64_t moves)
{
    if (!journal->start || (int64_t)journal->path.length != moves)
        return false;
    int stage = 0;
    struct board *end = later_boards_play(later, journal->start, journal->path, &stage);
    bool is_same = end && board_equal(end, board);
    free(end);
    return is_same;
}
