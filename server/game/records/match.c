#include "server/game/records/match.h"

bool match_is_under_way(const struct match *match)
{
    return match->id.text[0] && !match->is_over;
}

int match_compare(const struct match *match, const struct match_entry *one,
                  const struct match_entry *other)
{
    const int64_t leads[] = {
        match->format.first_to ? one->wins - other->wins : 0,
        one->points - other->points,
        one->wins - other->wins,
        one->last_race - other->last_race,
        other->last_place - one->last_place,
    };
    for (size_t i = 0; i < COUNT_OF(leads); i++)
        if (leads[i] != 0)
            return leads[i] > 0 ? -1 : 1;
    return 0;
}

// The table is nearly in order already, and those who tie must not change places.
static void sort(struct match *match)
{
    struct match_entry *entries = match->entries;
    for (int i = 1; i < match->entry_count; i++) {
        struct match_entry entry = entries[i];
        int at = i;
        for (; at > 0 && match_compare(match, &entry, &entries[at - 1]) < 0; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

struct match_entry *match_find(const struct match *match, const struct digest *player)
{
    for (int i = 0; i < match->entry_count; i++)
        if (digest_equal(&match->entries[i].player, player))
            return &match->entries[i];
    return NULL;
}

static struct match_entry *find_racer(const struct match *match, const struct racer_outcome *racer)
{
    if (!racer->is_bot)
        return match_find(match, &racer->player);
    for (int i = 0; i < match->entry_count; i++)
        if (!match->entries[i].player.text[0] &&
            strcmp(match->entries[i].handle, racer->handle) == 0)
            return &match->entries[i];
    return NULL;
}

// If the table is full, the newcomer replaces whoever is last.
static struct match_entry *add_entry(struct match *match, const struct racer_outcome *racer)
{
    if (match->entry_count == MATCH_MAX_ENTRIES)
        sort(match);
    else
        match->entries =
            memory_resize(match->entries, (size_t)++match->entry_count * sizeof *match->entries);
    struct match_entry *entry = &match->entries[match->entry_count - 1];
    *entry = (struct match_entry){.player = racer->player};
    return entry;
}

void match_add_race(struct match *match, const struct race_outcome *race)
{
    match->raced++;
    match->is_board_seen = false;
    for (int i = 0; i < race->count; i++) {
        const struct racer_outcome *racer = &race->racers[i];
        if (!racer->is_bot && !racer->player.text[0])
            continue; // They have been erased.
        struct match_entry *entry = find_racer(match, racer);
        entry = entry ? entry : add_entry(match, racer);
        memcpy(entry->handle, racer->handle, sizeof entry->handle);
        memcpy(entry->name, racer->name, sizeof entry->name);
        if (racer->points == 0)
            continue;
        entry->points += racer->points;
        entry->wins += racer->place == 1;
        entry->last_race = match->raced;
        entry->last_place = racer->place;
    }
    sort(match);
    struct match_format format = match->format;
    match->is_over =
        match->raced >= (format.races ? format.races : MATCH_MAX_RACES) ||
        (format.first_to && match->entry_count > 0 && match->entries[0].wins >= format.first_to);
}

void match_remove(struct match *match, const struct digest *player)
{
    struct match_entry *entry = match_find(match, player);
    if (!entry)
        return;
    const struct match_entry *last = &match->entries[--match->entry_count];
    memmove(entry, entry + 1, (size_t)(last - entry) * sizeof *entry);
}

// Someone who has raced under both keeps their own entry, or two seats could pool their points.
void match_merge(struct match *match, const struct digest *guest, const struct digest *player)
{
    struct match_entry *entry = match_find(match, guest);
    if (entry && !match_find(match, player))
        entry->player = *player;
}
