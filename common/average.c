#include "common/average.h"

#include <stdlib.h>

#include "common/memory.h"

static int compare_times(const void *first, const void *second)
{
    int64_t one = *(const int64_t *)first;
    int64_t other = *(const int64_t *)second;
    return (one > other) - (one < other);
}

int64_t average_of(const int64_t *times_ms, size_t count)
{
    int64_t *sorted = memory_copy(times_ms, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_times);
    size_t dropped = (count + 19) / 20;
    int64_t kept = (int64_t)(count - 2 * dropped);

    int64_t average = TIME_DNF;
    if (sorted[count - dropped - 1] != TIME_DNF) {
        int64_t sum = 0;
        for (size_t i = dropped; i < count - dropped; i++)
            sum += sorted[i];
        average = (sum + kept / 2) / kept;
    }
    free(sorted);
    return average;
}
