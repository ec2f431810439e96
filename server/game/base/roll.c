#include "server/game/base/roll.h"

#include <stddef.h>

void roll_add(struct roll *roll, struct roll_entry *entry)
{
    LIST_INSERT_HEAD(roll, entry, links);
}

void roll_remove(struct roll_entry *entry)
{
    if (!entry->links.le_prev)
        return;
    LIST_REMOVE(entry, links);
    *entry = (struct roll_entry){.is_bookmark = entry->is_bookmark};
}

void roll_begin_walk(struct roll *roll, struct roll_entry *bookmark)
{
    *bookmark = (struct roll_entry){.is_bookmark = true};
    roll_add(roll, bookmark);
}

struct roll_entry *roll_next(struct roll_entry *bookmark)
{
    struct roll_entry *next = LIST_NEXT(bookmark, links);
    while (next && next->is_bookmark)
        next = LIST_NEXT(next, links);
    roll_remove(bookmark);
    if (next)
        LIST_INSERT_AFTER(next, bookmark, links);
    return next;
}
