#include "common/average.h"

enum {
    MOST_DROPPED = AVERAGE_LONGEST / 20
};

const size_t average_lengths[AVERAGE_COUNT] = {5, 12, 50, AVERAGE_LONGEST};

// `least` has the `count` least values so far, in order.
static void keep_least(int64_t *least, size_t count, int64_t value)
{
    size_t place = count - 1;
    if (value >= least[place])
        return;
    for (; place > 0 && value < least[place - 1]; place--)
        least[place] = least[place - 1];
    least[place] = value;
}

// Every save takes several averages, so this does not sort. Its sum may wrap round while it has a
// DNF in it, and is right again once that has been taken out.
int64_t average_of(const int64_t *times_ms, size_t count)
{
    size_t dropped = (count + 19) / 20;
    int64_t best[MOST_DROPPED];
    int64_t negated_worst[MOST_DROPPED];
    for (size_t i = 0; i < MOST_DROPPED; i++)
        best[i] = negated_worst[i] = INT64_MAX;

    uint64_t sum = 0;
    size_t unfinished = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (uint64_t)times_ms[i];
        unfinished += times_ms[i] == TIME_DNF;
        keep_least(best, dropped, times_ms[i]);
        keep_least(negated_worst, dropped, -times_ms[i]);
    }
    if (count <= 2 * dropped || unfinished > dropped)
        return TIME_DNF;
    for (size_t i = 0; i < dropped; i++)
        sum -= (uint64_t)best[i] - (uint64_t)negated_worst[i];
    uint64_t kept = count - 2 * dropped;
    return (int64_t)((sum + kept / 2) / kept);
}
