// The tables of challenges. A key has one entry at most in each: the solve that the challenge was
// made from, or else its first result at the deal, if the challenge's code dealt that. An entry is
// an answer unless it is the challenger's own.
//
// Entries follow from `results` and `challenges`, whichever of the two comes first, so they are
// never sent between machines. All that writes here is for within a transaction.
#pragma once

#include "server/game/records/store_task.h"
#include "server/store/database.h"

// Each challenge among the latest 200 of player ?1, against each other player in it, as rows of
// (rival, ours, theirs) in which the lower number is ahead. Only its first 100 entries count.
#define ENTRY_MEETINGS \
    "SELECT other.player, iif(own.is_placed, own.total_ms, 9e99)," \
    " iif(other.is_placed, other.total_ms, 9e99)" \
    " FROM (SELECT *, ifnull((SELECT result FROM entries WHERE challenge = latest.challenge" \
    "         ORDER BY result LIMIT 1 OFFSET 99), '~') AS last" \
    "       FROM entries AS latest WHERE player = ?1 ORDER BY result DESC LIMIT 200) AS own" \
    " CROSS JOIN entries AS other ON other.challenge = own.challenge AND other.result <= last" \
    " WHERE own.result <= last AND other.player != own.player AND own.is_fair AND other.is_fair"

// Enters a result that has just been stored, and is its player's first at its deal, in the
// challenge that dealt it. If that makes it an answer, this returns the challenger.
struct digest entries_add_try(struct database *database, const struct result *result);
// Enters a solve that has just been copied in any challenges that were made from it.
void entries_add_source(struct database *database, const struct result_id *id);
// Enters the results that were here before their challenge.
void entries_add_all(struct database *database, const struct challenge *challenge);

bool entries_has(struct database *database, const struct challenge_code *code,
                 const struct digest *player);
// The player's result in that challenge. It is empty unless they have a place.
struct result_id entries_placed_result(struct database *database, const struct challenge_code *code,
                                       const struct digest *player);
// Each is a struct unplaced_entry. The asker comes first, and then the newest.
struct list entries_read_unplaced(struct database *database, const struct challenge_code *code,
                                  int64_t asker, struct arena *arena);

// Deletes the entry with this number if its challenge has been erased.
void entries_erase_orphan(struct database *database, const char *number);
