#include "server/game/player/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/ascii.h"
#include "protocol/messages/label.h"
#include "protocol/messages/values.h"

// After these few, suffixes come from a counter, so that a crowd with one name needs no search.
enum {
    LAST_SMALL_SUFFIX = 9
};

struct handle *names_find(const struct names *names, const char *text)
{
    char *key = label_key(text);
    struct index_entry *entry = index_find(&names->handles, key);
    free(key);
    return entry ? CONTAINER_OF(entry, struct handle, in_names) : NULL;
}

static bool claim(struct names *names, struct handle *handle, const char *text)
{
    char *key = label_key(text);
    bool is_free = !index_find(&names->handles, key);
    if (is_free) {
        index_add(&names->handles, &handle->in_names, key);
        handle->text = memory_copy_text(text);
    }
    free(key);
    return is_free;
}

static bool claim_with_suffix(struct names *names, struct handle *handle, const char *stem,
                              int64_t number)
{
    char suffix[24];
    size_t suffix_length = (size_t)snprintf(suffix, sizeof suffix, "-%" PRId64, number);
    size_t stem_length = label_fit_characters(stem, NAME_MAX_CHARACTERS - suffix_length);

    char text[NAME_MAX_BYTES + sizeof suffix];
    snprintf(text, sizeof text, "%.*s%s", (int)stem_length, stem, suffix);
    return claim(names, handle, text);
}

static void claim_numbered(struct names *names, struct handle *handle, const char *stem)
{
    while (!claim_with_suffix(names, handle, stem, ++names->last_suffix))
        continue;
}

void names_give_guest(struct names *names, struct handle *handle)
{
    claim_numbered(names, handle, "guest");
}

bool names_is_guest(const char *name)
{
    static const char prefix[] = "guest-";
    return strncmp(name, prefix, strlen(prefix)) == 0 &&
           ascii_parse_number(name + strlen(prefix), &(int64_t){0});
}

bool names_give(struct names *names, struct handle *handle, const char *wanted)
{
    names_release(names, handle);
    if (claim(names, handle, wanted))
        return true;
    handle->stem = memory_copy_text(wanted);
    for (int number = 2; number <= LAST_SMALL_SUFFIX; number++)
        if (claim_with_suffix(names, handle, wanted, number))
            return false;
    claim_numbered(names, handle, wanted);
    return false;
}

void names_lend(struct names *names, struct handle *handle)
{
    index_remove(&names->handles, &handle->in_names);
}

void names_reclaim(struct names *names, struct handle *handle)
{
    char *text = memory_copy_text(handle->text);
    names_give(names, handle, text);
    free(text);
}

void names_release(struct names *names, struct handle *handle)
{
    index_remove(&names->handles, &handle->in_names);
    free(handle->text);
    free(handle->stem);
    handle->text = handle->stem = NULL;
}
