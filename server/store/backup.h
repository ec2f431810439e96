// Copies the records to a file. It runs in the operator's own process, and only reads the database,
// so it neither holds up a running server nor needs that server to reach the file.
#pragma once

#include <stdbool.h>

// Never replaces a file. Explains a failure on standard error.
bool backup_write(const char *folder, const char *file);
