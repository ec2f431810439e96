// Deadlines, kept in a heap so that one timer can serve them all.
#pragma once

#include "common/heap.h"

#define ALARM_NEVER INT64_MAX

struct alarm;
typedef void alarm_ring(struct alarm *alarm, void *context);

// Lives inside its owner, who cancels it before going away. A zeroed alarm is not set.
struct alarm {
    struct heap_entry by_time;
    alarm_ring *ring;
    void *context;
};

// A zeroed set of alarms is empty.
struct alarms {
    struct heap by_time;
};

void alarm_set(struct alarms *alarms, struct alarm *alarm, int64_t at, alarm_ring *ring,
               void *context);
void alarm_cancel(struct alarms *alarms, struct alarm *alarm);
// Unsets an alarm that is set, and rings it ahead of the others.
void alarm_ring_now(struct alarms *alarms, struct alarm *alarm);

static inline bool alarm_is_set(const struct alarm *alarm)
{
    return alarm->by_time.slot != 0;
}

// Returns ALARM_NEVER for an alarm that is not set.
static inline int64_t alarm_time(const struct alarm *alarm)
{
    return alarm_is_set(alarm) ? alarm->by_time.key : ALARM_NEVER;
}

int64_t alarms_next(const struct alarms *alarms);
// Unsets the earliest alarm and rings it. At least one alarm must be set.
void alarms_ring_next(struct alarms *alarms);
void alarms_free(struct alarms *alarms);
