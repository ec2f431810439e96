// The daily puzzle's date and seed. A day's seed is a digest of the date and one stored secret. So
// no day needs a write, and a seed that has been shown says nothing about the next.
#pragma once

#include "common/deal.h"
#include "server/game/base/runtime.h"

enum {
    DATE_BYTES = sizeof "2027-01-31"
};

// Dates are in UTC. The server has a store.
void daily_date(const struct runtime *runtime, int64_t days_ago, char date[DATE_BYTES]);
void daily_seed(const struct runtime *runtime, const char *date, char seed[SEED_MAX_BYTES + 1]);

// Whether that day's puzzle can still be played, and so is still secret. False for an empty date.
bool daily_is_open(const struct runtime *runtime, const char *date);
// Whether the text is written as a date, and that day is not in the future.
bool daily_has_begun(const struct runtime *runtime, const char *date);
