// The tables, and how a file of any earlier version gets them.
#pragma once

#include "server/store/database.h"

enum {
    DAILY_SECRET_BYTES = 65
};

// Checks the file without changing it; and only then migrates it, and sets the connection up. A
// large file is left `is_unchecked`, with checkpoints off.
bool schema_prepare(struct database *database, int max_mb, char daily_secret[DAILY_SECRET_BYTES]);

// While checkpoints are off, writes go only to the write-ahead log, and the file stays as it is.
void schema_allow_checkpoints(struct database *database, bool is_allowed);
// A file that is already larger is held to the size that it has.
void schema_limit_size(struct database *database, int max_mb);
int64_t schema_file_bytes(struct database *database);
