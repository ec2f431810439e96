// Figures, and the two Markdown tables that they end in: the goals, and the details.
#pragma once

#include <stdbool.h>

#include "common/buffer.h"

#define SECOND_NS INT64_C(1000000000)

// A zeroed series is empty.
struct series {
    struct buffer values; // of doubles
};

void series_add(struct series *series, double value);
// `fraction` is 0.5 for the median. Zero for an empty series.
double series_percentile(struct series *series, double fraction);
void series_free(struct series *series);

// What one server did, with a value in each series for each round.
struct rounds {
    struct series cpu_us; // for each request
    struct series p50_us;
    struct series p99_us;
    double memory_bytes;
};

// The medians of those.
struct figures {
    double cpu_us;
    double p50_us;
    double p99_us;
};

// Empties `latencies_us`.
void rounds_add(struct rounds *rounds, double cpu_us, struct series *latencies_us);

// Adds a line to the details, and frees the rounds.
struct figures report_rounds(const char *row, const char *server, struct rounds *rounds);
void report_goal(const char *work, const char *goal, bool is_met, const char *measured, ...)
    PRINTF_LIKE(4, 5);
void report_begin(void);
void report_end(void);

_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1, 2);
const char *last_error(void);
