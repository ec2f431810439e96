#include "tests/bench/load/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static struct buffer details;

void series_add(struct series *series, double value)
{
    buffer_add(&series->values, &value, sizeof value);
}

static int compare(const void *one, const void *other)
{
    double difference = *(const double *)one - *(const double *)other;
    return (difference > 0) - (difference < 0);
}

double series_percentile(struct series *series, double fraction)
{
    double *values = (void *)series->values.bytes;
    size_t count = series->values.length / sizeof *values;
    if (count == 0)
        return 0;
    qsort(values, count, sizeof *values, compare);
    return values[(size_t)(fraction * (double)count)];
}

void series_free(struct series *series)
{
    buffer_free(&series->values);
}

void rounds_add(struct rounds *rounds, double cpu_us, struct series *latencies_us)
{
    series_add(&rounds->cpu_us, cpu_us);
    series_add(&rounds->p50_us, series_percentile(latencies_us, 0.5));
    series_add(&rounds->p99_us, series_percentile(latencies_us, 0.99));
    series_free(latencies_us);
}

static double take_median(struct series *series)
{
    double median = series_percentile(series, 0.5);
    series_free(series);
    return median;
}

// Zero stands for a figure that was not taken.
static void add_cell(double figure)
{
    if (figure > 0)
        buffer_printf(&details, " %.2f", figure);
    buffer_add_text(&details, " |");
}

struct figures report_rounds(const char *row, const char *server, struct rounds *rounds)
{
    struct figures figures = {take_median(&rounds->cpu_us), take_median(&rounds->p50_us),
                              take_median(&rounds->p99_us)};
    buffer_printf(&details, "| `%s` | %s |", row, server);
    add_cell(figures.cpu_us);
    add_cell(figures.p50_us / 1000);
    add_cell(figures.p99_us / 1000);
    add_cell(rounds->memory_bytes / 1e6);
    buffer_add_char(&details, '\n');
    return figures;
}

void report_begin(void)
{
    puts("| work | goal | result | measured |\n|---|---|---|---|");
    fflush(stdout);
}

void report_goal(const char *work, const char *goal, bool is_met, const char *measured, ...)
{
    printf("| %s | %s | %s | ", work, goal, !*goal ? "" : is_met ? "met" : "**missed**");
    va_list arguments;
    va_start(arguments, measured);
    vprintf(measured, arguments);
    va_end(arguments);
    puts(" |");
    fflush(stdout);
}

void report_end(void)
{
    if (details.length > 0)
        printf("\n| row | server | CPU a request, us | p50, ms | p99, ms | memory, MB |\n"
               "|---|---|--:|--:|--:|--:|\n%s",
               buffer_text(&details));
    buffer_free(&details);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("load-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

const char *last_error(void)
{
    return strerror(errno);
}
