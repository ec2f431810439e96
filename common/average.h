// The speedsolvers' average of N.
#pragma once

#include <stddef.h>
#include <stdint.h>

// An attempt that was not finished: it sorts after every time.
#define TIME_DNF INT64_MAX

// Drops the best and the worst ceil(5%) of at least three times, and rounds the mean of the rest to
// the millisecond. TIME_DNF if one is left among them.
int64_t average_of(const int64_t *times_ms, size_t count);
