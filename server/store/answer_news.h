// The answers of which a challenger has not been told. Each player has one mark: the number of the
// last entry that they have been told of. All that writes here is for within a transaction.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

void answer_news_read(struct database *database, struct store_task *task);

// Moves the asker's mark on, and lists that as a change.
void answer_news_mark_told(struct database *database, const struct store_task *task);
// Each machine numbers its entries for itself, so a mark travels as the id of its entry's result.
// This adds nothing if that result has gone.
void answer_news_add_mark(struct database *database, const char *player, struct buffer *out);
void answer_news_copy_mark(struct database *database, struct varint_reader mark);
