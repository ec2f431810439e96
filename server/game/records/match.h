// A match is a run of races with one table. This is its plain data and its rules of scoring.
// room/match_play.c ties it to a room's races.
#pragma once

#include "server/game/records/outcome.h"

enum {
    MATCH_MAX_ENTRIES = 200
};

// With both 0, races are single. Otherwise only one is set.
struct match_format {
    int64_t first_to;
    int64_t races;
};

// Someone who has raced in the match, whether or not they are still in the room.
struct match_entry {
    struct digest player; // It is empty for a bot, which goes by its handle.
    char handle[NAME_MAX_BYTES + 1];
    char name[NAME_MAX_BYTES + 1];
    int64_t points;
    int64_t wins;
    // These two are of their latest finish, and break ties. They are 0 until there is one.
    int64_t last_race;
    int64_t last_place;
};

// A zeroed one stands for no match.
struct match {
    struct result_id id;
    struct match_format format;
    char seed[SEED_MAX_BYTES + 1]; // It is secret until the match is over.
    bool is_seed_chosen;
    bool is_board_seen; // The next race has had a GO already, so its board cannot be dealt again.
    int64_t raced;
    bool is_over;
    struct match_entry *entries; // The match owns them. The leader is first.
    int entry_count;
};

static inline bool match_format_is_set(struct match_format format)
{
    return format.first_to || format.races;
}

// It has had its first GO, and is not over.
bool match_is_under_way(const struct match *match);

// Adds a race, whose racers have their points. Its first racer has won unless they got none.
void match_add_race(struct match *match, const struct race_outcome *race);

// These two allow a player who is not in the table.
void match_remove(struct match *match, const struct digest *player);
// Gives a guest's entry to the player that they have turned out to be.
void match_merge(struct match *match, const struct digest *guest, const struct digest *player);
// Returns NULL when there is none.
struct match_entry *match_find(const struct match *match, const struct digest *player);

// Negative if the first is ahead. Only those who have finished no race can tie.
int match_compare(const struct match *match, const struct match_entry *one,
                  const struct match_entry *other);
