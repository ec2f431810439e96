// Keeps things in order of a number, so that the one with the least is always at hand.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Lives inside the thing that it orders; CONTAINER_OF leads back to that. A zeroed entry is in no
// heap.
struct heap_entry {
    int64_t key;
    size_t slot; // This counts from 1, and is 0 while the entry is in no heap.
};

// A zeroed heap is empty.
struct heap {
    struct heap_entry **slots;
    size_t count;
    size_t capacity;
};

// Adds the entry, or moves it if it is in the heap already.
void heap_set(struct heap *heap, struct heap_entry *entry, int64_t key);
// Does nothing to an entry that is in no heap.
void heap_remove(struct heap *heap, struct heap_entry *entry);
void heap_free(struct heap *heap);

// Returns NULL for an empty heap.
static inline struct heap_entry *heap_least(const struct heap *heap)
{
    return heap->count > 0 ? heap->slots[1] : NULL;
}
