#include "server/game/play/daily.h"

#include <stdio.h>
#include <string.h>

#include "common/ascii.h"
#include "common/render.h"
#include "common/short_text.h"

void daily_date(const struct runtime *runtime, int64_t days_ago, char date[DATE_BYTES])
{
    snprintf(date, DATE_BYTES, "%.10s",
             render_date(runtime_unix_ms(runtime) - days_ago * MS_A_DAY).text);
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

bool daily_has_begun(const struct runtime *runtime, const char *date)
{
    char today[DATE_BYTES];
    daily_date(runtime, 0, today);
    for (size_t i = 0; i < DATE_BYTES; i++)
        if (ascii_is_digit(today[i]) ? !ascii_is_digit(date[i]) : date[i] != today[i])
            return false;
    return strcmp(date, today) <= 0;
}
