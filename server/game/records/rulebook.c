#include "server/game/records/rulebook.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/messages/label.h"

enum {
    MAX_ERASURES = 1000
};

struct rulebook_entry {
    struct ruling ruling;
    struct index_entry by_subject;
    TAILQ_ENTRY(rulebook_entry) in_kind;
};

struct banned_address {
    struct index_entry by_hash;
    int bans;
};

void rulebook_init(struct rulebook *book)
{
    for (int kind = 0; kind < RULING_KIND_COUNT; kind++)
        TAILQ_INIT(&book->entries[kind]);
}

static struct short_text subject_of(enum ruling_kind kind, const struct digest *player)
{
    return short_text("%d %s", kind, player->text);
}

static struct rulebook_entry *find(const struct rulebook *book, enum ruling_kind kind,
                                   const struct digest *player)
{
    struct index_entry *found = index_find(&book->by_subject, subject_of(kind, player).text);
    return found ? CONTAINER_OF(found, struct rulebook_entry, by_subject) : NULL;
}

static void count_address(struct rulebook *book, uint64_t hash, int change)
{
    struct short_text key = short_text("%" PRIx64, hash);
    struct index_entry *found = index_find(&book->banned_addresses, key.text);
    struct banned_address *address = found ? CONTAINER_OF(found, struct banned_address, by_hash)
                                           : memory_zeroed(sizeof *address);
    if (!found)
        index_add(&book->banned_addresses, &address->by_hash, key.text);
    address->bans += change;
    if (address->bans > 0)
        return;
    index_remove(&book->banned_addresses, &address->by_hash);
    free(address);
}

static void count(struct rulebook *book, const struct ruling *ruling, int change)
{
    book->counts[ruling->kind] += change;
    for (int i = 0; i < RULING_MAX_ADDRESSES; i++)
        if (ruling->addresses[i].hash && !ruling->is_lifted)
            count_address(book, ruling->addresses[i].hash, change);
}

// Allows NULL.
static void drop(struct rulebook *book, struct rulebook_entry *entry)
{
    if (!entry)
        return;
    count(book, &entry->ruling, -1);
    index_remove(&book->by_subject, &entry->by_subject);
    TAILQ_REMOVE(&book->entries[entry->ruling.kind], entry, in_kind);
    free(entry);
}

void rulebook_free(struct rulebook *book)
{
    for (int kind = 0; kind < RULING_KIND_COUNT; kind++)
        while (!TAILQ_EMPTY(&book->entries[kind]))
            drop(book, TAILQ_FIRST(&book->entries[kind]));
}

// An erasure takes the player's name out of the earlier rulings too. A ban stays in force.
static void note_erasure(struct rulebook *book, const struct ruling *erasure)
{
    struct rulebook_entry *rename = find(book, RULING_RENAME, &erasure->player);
    struct rulebook_entry *ban = find(book, RULING_BAN, &erasure->player);
    if (rename && rename->ruling.unix_ms <= erasure->unix_ms)
        drop(book, rename);
    if (ban)
        ban->ruling.name[0] = '\0';
    if (book->counts[RULING_ERASURE] > MAX_ERASURES)
        drop(book, TAILQ_FIRST(&book->entries[RULING_ERASURE]));
}

bool rulebook_add(struct rulebook *book, const struct ruling *ruling)
{
    struct rulebook_entry *before = find(book, ruling->kind, &ruling->player);
    if (before && before->ruling.unix_ms >= ruling->unix_ms)
        return false;
    drop(book, before);

    struct rulebook_entry *entry = memory_zeroed(sizeof *entry);
    entry->ruling = *ruling;
    index_add(&book->by_subject, &entry->by_subject,
              subject_of(ruling->kind, &ruling->player).text);
    TAILQ_INSERT_TAIL(&book->entries[ruling->kind], entry, in_kind);
    count(book, ruling, 1);
    if (ruling->kind == RULING_ERASURE)
        note_erasure(book, ruling);
    return true;
}

const struct ruling *rulebook_find(const struct rulebook *book, enum ruling_kind kind,
                                   const struct digest *player)
{
    const struct rulebook_entry *entry = book->counts[kind] ? find(book, kind, player) : NULL;
    return entry ? &entry->ruling : NULL;
}

const struct ruling *rulebook_next_ban(const struct rulebook *book, const struct ruling *ban)
{
    const struct rulebook_entry *next =
        ban ? TAILQ_NEXT(CONTAINER_OF(ban, struct rulebook_entry, ruling), in_kind)
            : TAILQ_FIRST(&book->entries[RULING_BAN]);
    while (next && next->ruling.is_lifted)
        next = TAILQ_NEXT(next, in_kind);
    return next ? &next->ruling : NULL;
}

bool rulebook_bans_key(const struct rulebook *book, const struct digest *player)
{
    const struct ruling *ban = rulebook_find(book, RULING_BAN, player);
    return ban && !ban->is_lifted;
}

bool rulebook_bans_address(const struct rulebook *book, uint64_t address)
{
    return book->counts[RULING_BAN] > 0 &&
           index_find(&book->banned_addresses, short_text("%" PRIx64, address).text);
}

struct digest rulebook_name_digest(const struct runtime *runtime, const char *name)
{
    char *key = label_key(name);
    struct digest digest = runtime->digest(key);
    free(key);
    return digest;
}

bool rulebook_bars_name(const struct rulebook *book, const struct runtime *runtime,
                        const struct digest *player, const char *name)
{
    const struct ruling *rename = rulebook_find(book, RULING_RENAME, player);
    if (!rename || strcmp(name, rename->name) == 0)
        return false;
    struct digest digest = rulebook_name_digest(runtime, name);
    for (int i = 0; i < RULING_MAX_BARRED_NAMES; i++)
        if (digest_equal(&digest, &rename->barred_names[i]))
            return true;
    return false;
}
