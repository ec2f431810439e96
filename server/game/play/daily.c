#include "server/game/play/daily.h"

#include <stdio.h>
#include <string.h>

#include "common/short_text.h"

#define MS_A_DAY INT64_C(86400000)

static int days_in_month(int year, int month)
{
    static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return lengths[month] + (month == 1 && is_leap);
}

void daily_date(const struct runtime *runtime, int64_t days_ago, char date[DATE_BYTES])
{
    int64_t day = runtime_unix_ms(runtime) / MS_A_DAY - days_ago;
    int year = 1970;
    int month = 0;
    while (day >= days_in_month(year, month)) {
        day -= days_in_month(year, month);
        month = (month + 1) % 12;
        year += month == 0;
    }
    memcpy(date, short_text("%04d-%02d-%02d", year, month + 1, day < 0 ? 1 : (int)day + 1).text,
           DATE_BYTES);
}

void daily_seed(const struct runtime *runtime, const char *date, char seed[SEED_MAX_BYTES + 1])
{
    struct digest digest = runtime->digest(short_text("%s %s", runtime->daily_secret, date).text);
    snprintf(seed, SEED_MAX_BYTES + 1, "%s", digest.text);
}

bool daily_is_open(const struct runtime *runtime, const char *date)
{
    if (!*date)
        return false;
    char today[DATE_BYTES];
    daily_date(runtime, 0, today);
    return strcmp(date, today) >= 0;
}
