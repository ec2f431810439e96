// Turns the names that people ask for into handles. A handle is a name, with a suffix if it needs
// one, that no other session has in any case or composition. The protocol calls it `player`.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/index.h"

struct handle {
    // The handle owns these two. The stem is the name that was wanted, or NULL if it took no
    // suffix.
    char *text;
    char *stem;
    struct index_entry in_names;
};

struct names {
    struct index handles;
    int64_t last_suffix; // It was given to a guest, or to a name that many have asked for.
};

void names_give_guest(struct names *names, struct handle *handle);
bool names_is_guest(const char *name);

// Replaces the handle with one made from `wanted`. Returns false if that took a suffix.
bool names_give(struct names *names, struct handle *handle, const char *wanted);

// Lets others take the handle while its holder is away. names_reclaim() asks for it back.
void names_lend(struct names *names, struct handle *handle);
void names_reclaim(struct names *names, struct handle *handle);

void names_release(struct names *names, struct handle *handle);

// Returns NULL when nobody has it.
struct handle *names_find(const struct names *names, const char *text);
