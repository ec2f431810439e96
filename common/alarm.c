#include "common/alarm.h"

#include <stdlib.h>

#include "common/memory.h"

static void place(struct alarms *alarms, struct alarm *alarm, size_t slot)
{
    alarms->heap[slot] = alarm;
    alarm->slot = slot;
}

// Moves the hole at `slot` up or down to where `alarm` belongs, and fills it.
static void settle(struct alarms *alarms, struct alarm *alarm, size_t slot)
{
    struct alarm **heap = alarms->heap;
    for (; slot > 1 && alarm->at < heap[slot / 2]->at; slot /= 2)
        place(alarms, heap[slot / 2], slot);

    for (size_t child = slot * 2; child <= alarms->count; slot = child, child *= 2) {
        if (child < alarms->count && heap[child + 1]->at < heap[child]->at)
            child++;
        if (alarm->at <= heap[child]->at)
            break;
        place(alarms, heap[child], slot);
    }
    place(alarms, alarm, slot);
}

void alarm_set(struct alarms *alarms, struct alarm *alarm, int64_t at, alarm_ring *ring,
               void *context)
{
    if (alarms->count + 1 >= alarms->capacity) {
        alarms->capacity = alarms->capacity ? alarms->capacity * 2 : 16;
        alarms->heap = memory_resize(alarms->heap, alarms->capacity * sizeof(struct alarm *));
    }
    alarm->at = at;
    alarm->ring = ring;
    alarm->context = context;
    settle(alarms, alarm, alarm_is_set(alarm) ? alarm->slot : ++alarms->count);
}

void alarm_cancel(struct alarms *alarms, struct alarm *alarm)
{
    if (!alarm_is_set(alarm))
        return;
    struct alarm *last = alarms->heap[alarms->count--];
    if (last != alarm)
        settle(alarms, last, alarm->slot);
    alarm->slot = 0;
}

int64_t alarms_next(const struct alarms *alarms)
{
    return alarms->count > 0 ? alarms->heap[1]->at : ALARM_NEVER;
}

void alarms_ring_next(struct alarms *alarms)
{
    struct alarm *alarm = alarms->heap[1];
    alarm_cancel(alarms, alarm);
    alarm->ring(alarm, alarm->context);
}

void alarms_free(struct alarms *alarms)
{
    free(alarms->heap);
    *alarms = (struct alarms){0};
}
