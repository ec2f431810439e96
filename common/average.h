// The speedsolvers' average of N.
#pragma once

#include <stddef.h>
#include <stdint.h>

// An attempt that was not finished: it sorts after every time.
#define TIME_DNF INT64_MAX

enum {
    AVERAGE_COUNT = 4,
    AVERAGE_LONGEST = 100,
};

// The numbers of attempts that are averaged: 5, 12, 50 and 100.
extern const size_t average_lengths[AVERAGE_COUNT];

// Drops the best and the worst ceil(5%) of 3 to AVERAGE_LONGEST times, and rounds the mean of the
// rest to the millisecond. TIME_DNF if one is left among them.
int64_t average_of(const int64_t *times_ms, size_t count);
