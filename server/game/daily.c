#include "server/game/daily.h"

#include <stdio.h>

#include "server/game/world.h"

#define MS_A_DAY INT64_C(86400000)

static int days_in_month(int year, int month)
{
    static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return lengths[month] + (month == 1 && is_leap);
}

struct date daily_date(const struct hub *hub, int64_t days_ago)
{
    int64_t day = (hub->now + hub->calendar_offset_ms) / MS_A_DAY - days_ago;
    int year = 1970;
    int month = 0;
    while (day >= days_in_month(year, month)) {
        day -= days_in_month(year, month);
        month = (month + 1) % 12;
        year += month == 0;
    }
    struct date date;
    memcpy(date.text,
           short_text("%04d-%02d-%02d", year, month + 1, day < 0 ? 1 : (int)day + 1).text,
           DATE_BYTES);
    return date;
}

void daily_seed(const struct hub *hub, struct date date, char seed[SEED_MAX_BYTES + 1])
{
    const struct store_runner *store = &hub->services.store;
    struct digest digest = store->digest(short_text("%s %s", store->daily_secret, date.text).text);
    snprintf(seed, SEED_MAX_BYTES + 1, "%s", digest.text);
}
