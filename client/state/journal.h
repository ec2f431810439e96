// How the board on show came about: its start, and each move with its time. With this the client
// can undo at once, and can give a game back to a server that has lost it.
#pragma once

#include "client/state/later_boards.h"

// A zeroed journal knows nothing. Read freely.
struct journal {
    struct board *start; // owned; NULL when the moves are not known
    struct path path;
    int64_t *times; // owned: from the deal to each move
    int64_t dealt_at;
};

void journal_clear(struct journal *journal);
void journal_begin(struct journal *journal, const struct board *start, int64_t now);

// These two do nothing to a journal that has no start.
void journal_add(struct journal *journal, enum direction direction, int64_t now);
void journal_undo(struct journal *journal);

// Replaces the journal with the server's, which journal_leads_to() can then check.
void journal_take_history(struct journal *journal, const struct history_response *history,
                          int64_t now);

// Whether its moves are this many, and lead to this board.
bool journal_leads_to(const struct journal *journal, const struct later_boards *later,
                      const struct board *board, int64_t moves);
