// A list that can be walked a little at a time, while entries come and go. The walker keeps a
// bookmark in the list itself. New entries go to the front, so every walk comes to an end.
#pragma once

#include <stdbool.h>
#include <sys/queue.h>

// Lives inside the thing that it lists; CONTAINER_OF leads back to that.
struct roll_entry {
    LIST_ENTRY(roll_entry) links;
    bool is_bookmark;
};

// A zeroed roll is empty.
LIST_HEAD(roll, roll_entry);

void roll_add(struct roll *roll, struct roll_entry *entry);
// Does nothing to an entry that is in no roll.
void roll_remove(struct roll_entry *entry);

// A walk that is given up before its end needs roll_remove() for its bookmark.
void roll_begin_walk(struct roll *roll, struct roll_entry *bookmark);
// Returns NULL at the end.
struct roll_entry *roll_next(struct roll_entry *bookmark);
