#include "common/heap.h"

#include <stdlib.h>

#include "common/memory.h"

static void place(struct heap *heap, struct heap_entry *entry, size_t slot)
{
    heap->slots[slot] = entry;
    entry->slot = slot;
}

// Moves the hole at `slot` up or down to where `entry` belongs, and fills it.
static void settle(struct heap *heap, struct heap_entry *entry, size_t slot)
{
    struct heap_entry **slots = heap->slots;
    for (; slot > 1 && entry->key < slots[slot / 2]->key; slot /= 2)
        place(heap, slots[slot / 2], slot);

    for (size_t child = slot * 2; child <= heap->count; slot = child, child *= 2) {
        if (child < heap->count && slots[child + 1]->key < slots[child]->key)
            child++;
        if (entry->key <= slots[child]->key)
            break;
        place(heap, slots[child], slot);
    }
    place(heap, entry, slot);
}

void heap_set(struct heap *heap, struct heap_entry *entry, int64_t key)
{
    if (heap->count + 1 >= heap->capacity) {
        heap->capacity = heap->capacity ? heap->capacity * 2 : 16;
        heap->slots = memory_resize(heap->slots, heap->capacity * sizeof(struct heap_entry *));
    }
    entry->key = key;
    settle(heap, entry, entry->slot ? entry->slot : ++heap->count);
}

void heap_remove(struct heap *heap, struct heap_entry *entry)
{
    if (!entry->slot)
        return;
    struct heap_entry *last = heap->slots[heap->count--];
    if (last != entry)
        settle(heap, last, entry->slot);
    entry->slot = 0;
}

void heap_free(struct heap *heap)
{
    free(heap->slots);
    *heap = (struct heap){0};
}
