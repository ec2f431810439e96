// Answers `download`: a match's results as CSV or JSON lines, with a line for each racer in each
// race. docs/matches.md lists the columns.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

void downloads_read(struct database *database, struct store_task *task);
