// The tables, and how a file of any earlier version gets them.
#pragma once

#include "server/store/database.h"

enum {
    DAILY_SECRET_BYTES = 65
};

// Checks the file without changing it; and only then migrates it, and sets the connection up.
bool schema_prepare(struct database *database, int max_mb, char daily_secret[DAILY_SECRET_BYTES]);
