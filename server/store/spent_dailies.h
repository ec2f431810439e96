// Which erased keys have tried today's daily puzzles. Without this, erasing would give a second
// first try. Each note is only a date, a key's digest and a size, and goes after a few days.
#pragma once

#include "server/game/records/ruling.h"
#include "server/store/database.h"

// Notes a try that the erasure removes. Does nothing unless `date` is that of a puzzle still open.
void spent_dailies_note(struct database *database, const struct ruling *erasure, const char *date,
                        const struct deal *deal);
// Takes in another machine's note.
void spent_dailies_copy(struct database *database, struct varint_reader key);

// Whether the player had a try at that day's puzzle that was erased. `date` may be empty.
bool spent_dailies_has(struct database *database, const struct digest *player, const char *date,
                       const struct deal *deal);
