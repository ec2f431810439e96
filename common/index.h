// Finds things by name. It is a balanced tree, so no choice of names can slow it.
#pragma once

// Lives inside the thing that it names; CONTAINER_OF leads back to that.
struct index_entry {
    char *key; // owned while the entry is in an index
};

// A zeroed index is empty, and an empty one holds no memory.
struct index {
    void *root;
};

// Copies `key`, which is not in the index yet.
void index_add(struct index *index, struct index_entry *entry, const char *key);
// Does nothing to an entry that is in no index.
void index_remove(struct index *index, struct index_entry *entry);
struct index_entry *index_find(const struct index *index, const char *key);
