// The rulings that the game must know without asking the store: every ban and rename, and the
// latest erasures. Those catch an answer or a session that was already on its way.
#pragma once

#include <sys/queue.h>

#include "common/index.h"
#include "server/game/records/ruling.h"

TAILQ_HEAD(rulebook_entries, rulebook_entry);

struct rulebook {
    struct index by_subject;
    struct index banned_addresses;
    struct rulebook_entries entries[RULING_KIND_COUNT]; // Each list has the oldest first.
    int counts[RULING_KIND_COUNT];
};

void rulebook_init(struct rulebook *book);
void rulebook_free(struct rulebook *book);

// Copies the ruling. Returns false if it is no news, because a later one is there.
bool rulebook_add(struct rulebook *book, const struct ruling *ruling);

// Each returns NULL when there is none. What it returns lasts until the next ruling is added.
const struct ruling *rulebook_find(const struct rulebook *book, enum ruling_kind kind,
                                   const struct digest *player);
// Gives the ban in force that was made after `ban`, or with NULL the first.
const struct ruling *rulebook_next_ban(const struct rulebook *book, const struct ruling *ban);

bool rulebook_bans_key(const struct rulebook *book, const struct digest *player);
bool rulebook_bans_address(const struct rulebook *book, uint64_t address);

// The digest under which a name is barred. The server has a store.
struct digest rulebook_name_digest(const struct runtime *runtime, const char *name);
// Whether the operator has taken this name away from the player.
bool rulebook_bars_name(const struct rulebook *book, const struct runtime *runtime,
                        const struct digest *player, const char *name);
