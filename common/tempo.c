#include "common/tempo.h"

// A shorter slice would hold too few moves to show a speed.
enum {
    SHORTEST_SLICE_MS = 500
};

size_t tempo_find_pauses(const int64_t *times_ms, size_t moves,
                         struct pause pauses[TEMPO_MAX_PAUSES])
{
    size_t count = 0;
    for (size_t i = 0; i < moves; i++) {
        int64_t ms = times_ms[i] - (i > 0 ? times_ms[i - 1] : 0);
        if (ms <= (count == TEMPO_MAX_PAUSES ? pauses[count - 1].ms : 0))
            continue;
        count += count < TEMPO_MAX_PAUSES;
        size_t place = count - 1;
        for (; place > 0 && pauses[place - 1].ms < ms; place--)
            pauses[place] = pauses[place - 1];
        pauses[place] = (struct pause){(int64_t)i + 1, ms};
    }
    return count;
}

size_t tempo_find_pace(const int64_t *times_ms, size_t moves,
                       struct pace_slice slices[TEMPO_MAX_SLICES])
{
    int64_t whole_ms = moves > 0 ? times_ms[moves - 1] : 0;
    int64_t count = whole_ms < SHORTEST_SLICE_MS ? whole_ms > 0 : whole_ms / SHORTEST_SLICE_MS;
    if (count > TEMPO_MAX_SLICES)
        count = TEMPO_MAX_SLICES;

    struct pace_slice before = {0};
    for (int64_t i = 0; i < count; i++) {
        struct pace_slice slice = {whole_ms * (i + 1) / count, before.move};
        while ((size_t)slice.move < moves && times_ms[slice.move] <= slice.ms)
            slice.move++;
        slice.tps = 1000.0 * (double)(slice.move - before.move) / (double)(slice.ms - before.ms);
        slices[i] = before = slice;
    }
    return (size_t)count;
}
