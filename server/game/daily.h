// The daily puzzle. Each day's seed is a digest of the date and one stored secret, so no day needs
// a write, and a seed that has been shown says nothing of the next.
#pragma once

#include "server/game/hub.h"

struct date {
    char text[DATE_BYTES];
};

// In UTC.
struct date daily_date(const struct hub *hub, int64_t days_ago);
void daily_seed(const struct hub *hub, struct date date, char seed[SEED_MAX_BYTES + 1]);
