// Deadlines, kept in a heap so that one timer can serve them all.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ALARM_NEVER INT64_MAX

struct alarm;
typedef void alarm_ring(struct alarm *alarm, void *context);

// Lives inside its owner, who cancels it before going away. A zeroed alarm is not set.
struct alarm {
    int64_t at;
    alarm_ring *ring;
    void *context;
    size_t slot; // in the heap, from 1; 0 while not set
};

// A zeroed set of alarms is empty.
struct alarms {
    struct alarm **heap;
    size_t count;
    size_t capacity;
};

void alarm_set(struct alarms *alarms, struct alarm *alarm, int64_t at, alarm_ring *ring,
               void *context);
void alarm_cancel(struct alarms *alarms, struct alarm *alarm);

static inline bool alarm_is_set(const struct alarm *alarm)
{
    return alarm->slot != 0;
}

int64_t alarms_next(const struct alarms *alarms);
// Unsets the earliest alarm and rings it. At least one alarm must be set.
void alarms_ring_next(struct alarms *alarms);
void alarms_free(struct alarms *alarms);
