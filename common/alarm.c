#include "common/alarm.h"

#include "common/memory.h"

void alarm_set(struct alarms *alarms, struct alarm *alarm, int64_t at, alarm_ring *ring,
               void *context)
{
    alarm->ring = ring;
    alarm->context = context;
    heap_set(&alarms->by_time, &alarm->by_time, at);
}

void alarm_cancel(struct alarms *alarms, struct alarm *alarm)
{
    heap_remove(&alarms->by_time, &alarm->by_time);
}

void alarm_ring_now(struct alarms *alarms, struct alarm *alarm)
{
    alarm_cancel(alarms, alarm);
    alarm->ring(alarm, alarm->context);
}

int64_t alarms_next(const struct alarms *alarms)
{
    const struct heap_entry *next = heap_least(&alarms->by_time);
    return next ? next->key : ALARM_NEVER;
}

void alarms_ring_next(struct alarms *alarms)
{
    alarm_ring_now(alarms, CONTAINER_OF(heap_least(&alarms->by_time), struct alarm, by_time));
}

void alarms_free(struct alarms *alarms)
{
    heap_free(&alarms->by_time);
}
