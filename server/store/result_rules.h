// What the store works out about a result for itself, whether it is saved, copied or migrated.
#pragma once

#include "server/store/database.h"

// Whether a solve is too quick for a person to have made it.
bool result_rules_is_inhuman(int64_t moves, int64_t elapsed_ms);
// The first release did not say whether a result was a contest, so this goes by what it did say.
bool result_rules_was_contest(const char *daily, const char *reason);

// Gives the two to SQL, as is_inhuman() and was_contest().
void result_rules_add_to_sql(struct database *database);
