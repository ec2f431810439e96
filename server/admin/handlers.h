// Every command's handler, by the file that it is in. commands.c has the table that picks one, and
// has checked the number of words.
#pragma once

#include "server/admin/caller.h"

// listings.c
void run_who(struct caller *caller);
void run_rooms(struct caller *caller);
void run_bans(struct caller *caller);

// drain.c
void run_drain(struct caller *caller);

// bans.c
void run_ban(struct caller *caller);

// unban.c
void run_unban(struct caller *caller);

// players.c
void run_announce(struct caller *caller);
void run_rename(struct caller *caller);
void run_erase(struct caller *caller);

// records.c
void run_remove(struct caller *caller);
void run_prune(struct caller *caller);
