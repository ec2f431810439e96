// Plays a room's match: deals each race from the match's seed, scores it, and tells the table.
// referee.c decides when each race begins.
#pragma once

#include "server/game/room/race.h"

// Forgets any match. With a format, the room's next race begins a new one.
void match_play_set_format(struct room *room, struct match_format format);

// A match between people cannot go on with only one of them. Outside a match, this is true.
bool match_play_has_enough_racers(const struct room *room);

// These three do nothing outside a match.
// Gives the race that is counting down its seed.
void match_play_choose_seed(struct race *race);
// The race has had its GO.
void match_play_note_go(struct race *race);
// Gives the outcome of the race its points, and adds it to the table.
void match_play_score(const struct race *race, struct race_outcome *outcome);

// The message, with the list that it points to. It borrows from the room, which has a match.
struct match_table {
    struct response response;
    struct match_standing standings[MATCH_MAX_ENTRIES];
};
void match_play_describe(const struct room *room, struct match_table *table);
// Sends the table to one session, or with NULL to the whole room. It does nothing outside a match.
void match_play_tell(struct room *room, const struct session *session);
