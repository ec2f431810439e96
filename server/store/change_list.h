// The list of things that have changed on this machine, in order. Each is listed once, at its
// latest change. changes.h gives it to a cluster.
#pragma once

#include "server/store/database.h"

// These numbers are stored and sent.
enum change_kind {
    CHANGE_PLAYER,
    CHANGE_RACE,
    CHANGE_ROOM,
    CHANGE_SPENT_DAILY,
    CHANGE_RENAME,
    CHANGE_BAN,
    CHANGE_ERASURE,
    CHANGE_SIGHT,
    CHANGE_CHALLENGE,
    CHANGE_TOLD,
};

void change_list_add(struct database *database, enum change_kind kind, const char *key,
                     int64_t unix_ms);
void change_list_remove(struct database *database, enum change_kind kind, const char *key);
