// The solver's tables, from the disk if they are there and whole, or else built and stored.
#pragma once

#include "common/solver/solver.h"

// Blocks. `folder` may be NULL. Returns NULL only if it was stopped; the caller frees the rest.
uint8_t *table_cache_get(const char *folder, struct solver_watch watch);
