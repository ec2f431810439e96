#include "server/game/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/ascii.h"
#include "protocol/messages/label.h"
#include "server/game/session.h"
#include "server/game/world.h"

// After these few, suffixes come from a counter, so that a crowd with one name needs no search.
enum {
    LAST_SMALL_SUFFIX = 9
};

struct session *names_find(const struct hub *hub, const char *name)
{
    char *key = label_key(name);
    struct index_entry *entry = index_find(&hub->names, key);
    free(key);
    return entry ? CONTAINER_OF(entry, struct session, by_name) : NULL;
}

static bool claim(struct hub *hub, struct session *session, const char *name)
{
    if (names_find(hub, name))
        return false;
    char *key = label_key(name);
    index_add(&hub->names, &session->by_name, key);
    free(key);
    session->name = memory_copy_text(name);
    return true;
}

static bool claim_with_suffix(struct hub *hub, struct session *session, const char *stem,
                              int64_t number)
{
    char suffix[24];
    size_t suffix_length = (size_t)snprintf(suffix, sizeof suffix, "-%" PRId64, number);
    size_t stem_length = label_fit_characters(stem, NAME_MAX_CHARACTERS - suffix_length);

    char name[NAME_MAX_BYTES + sizeof suffix];
    snprintf(name, sizeof name, "%.*s%s", (int)stem_length, stem, suffix);
    return claim(hub, session, name);
}

static void claim_numbered(struct hub *hub, struct session *session, const char *stem)
{
    while (!claim_with_suffix(hub, session, stem, ++hub->last_suffix))
        continue;
}

void names_give_guest(struct hub *hub, struct session *session)
{
    claim_numbered(hub, session, "guest");
}

bool names_is_guest(const char *name)
{
    static const char prefix[] = "guest-";
    return strncmp(name, prefix, strlen(prefix)) == 0 &&
           ascii_parse_number(name + strlen(prefix), &(int64_t){0});
}

bool names_give(struct hub *hub, struct session *session, const char *wanted)
{
    names_release(hub, session);
    if (claim(hub, session, wanted))
        return true;
    for (int number = 2; number <= LAST_SMALL_SUFFIX; number++)
        if (claim_with_suffix(hub, session, wanted, number))
            return false;
    claim_numbered(hub, session, wanted);
    return false;
}

void names_lend(struct hub *hub, struct session *session)
{
    index_remove(&hub->names, &session->by_name);
}

void names_reclaim(struct hub *hub, struct session *session)
{
    char *name = memory_copy_text(session->name);
    names_give(hub, session, name);
    free(name);
}

void names_release(struct hub *hub, struct session *session)
{
    index_remove(&hub->names, &session->by_name);
    free(session->name);
    session->name = NULL;
}
