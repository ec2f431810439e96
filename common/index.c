#include "common/index.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static int compare_entries(const void *one, const void *other)
{
    return strcmp(((const struct index_entry *)one)->key, ((const struct index_entry *)other)->key);
}

void index_add(struct index *index, struct index_entry *entry, const char *key)
{
    entry->key = memory_copy_text(key);
    memory_check(tsearch(entry, &index->root, compare_entries));
}

void index_remove(struct index *index, struct index_entry *entry)
{
    if (!entry->key)
        return;
    tdelete(entry, &index->root, compare_entries);
    free(entry->key);
    entry->key = NULL;
}

struct index_entry *index_find(const struct index *index, const char *key)
{
    struct index_entry wanted = {(char *)key};
    struct index_entry **node = tfind(&wanted, &index->root, compare_entries);
    return node ? *node : NULL;
}
