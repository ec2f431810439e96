// Works out whom the word PLAYER means. It may be an ID from `who` or `bans`, a handle, a name, or
// the id of a result. A word that fits two players is refused, since anyone can
// choose a name that looks like someone else's.
#pragma once

#include "server/admin/caller.h"

// Looks up the command's first argument, and then calls `next`.
void target_look_up(struct caller *caller, void (*next)(struct caller *caller));

enum target_scope {
    TARGET_ANYONE,
    TARGET_BANNED, // A name means only a banned player.
};

struct target {
    struct digest player;
    char name[NAME_MAX_BYTES + 1]; // It is empty if they have none.
};

// Call this from `next`. It returns false, and fails the command, unless there is exactly one.
bool target_choose(struct caller *caller, enum target_scope scope, struct target *target);

// Carries out a ruling in the game, and has it stored. `next` is called once that is done.
void target_rule(struct caller *caller, const struct ruling *ruling,
                 void (*next)(struct caller *caller));
