// Attempts that end unsolved. Giving one up is a DNF in the averages, and it makes any later
// attempt at its seed a repeat.
//
// A slip of the finger should not cost that. So a discarded attempt can be held for a few seconds
// first, during which its player may take it back.
#pragma once

#include "server/game/records/saves.h"

// Saves the session's attempt as given up, if it was begun, has a seed and has no result yet.
// Of an untouched contest, it saves only the first sight. A held attempt goes first.
void give_up_attempt(struct saves *saves, struct session *session);
// The same, dated so that an erasure of that time covers it.
void give_up_as_of(struct saves *saves, struct session *session, int64_t unix_ms);

// Takes ownership of an attempt that is no longer the session's own. The session holds no other.
void give_up_later(struct saves *saves, struct session *session, struct attempt *attempt);
// Gives up the held attempt now, if there is one.
void give_up_held(struct saves *saves, struct session *session);
// Hands over the held attempt, or returns NULL.
struct attempt *give_up_take_back(struct saves *saves, struct session *session);
// These two return NULL if none is held.
const struct attempt *give_up_held_attempt(const struct session *session);
struct attempt *give_up_held_with_drawn_deal(const struct saves *saves, const struct deal *deal);

// Whether the session has a try at a challenge that could still get a place.
bool give_up_would_cost_place(const struct session *session);
// The session is about to lose its board through no choice of its player's. If that is such a try,
// it stays open in the store, where its clock runs on.
void give_up_spare_challenge(struct session *session);
