// The state of one race, from its countdown to its end. referee.c decides what happens when.
#pragma once

#include "server/game/room/room.h"

// Someone who is in the race. They stay in its standings even if they leave the room.
struct entrant {
    struct session *session; // It is NULL once they have left the room.
    struct digest player; // This is their key at GO. It is empty for a guest, who may yet give one.
    bool is_bot;
    bool has_kicked_rival; // They may still come first, but it adds nothing to their wins.
    // The entrant owns these two, which are NULL while they are playing. They are copies, because
    // someone who has stopped may deal another board, take another name, or leave.
    struct racer_outcome *outcome;
    struct board *last_board;
    struct headway last_headway; // It borrows that board.
    // Past the first stage of a series, this guards the board that they are on.
    struct raced_board *raced_stage;
    int arrival;           // This is 1 for the first whose finish reached the server.
    struct finish *finish; // The entrant owns it while they wait for a place: see places.c.
};

struct race {
    struct room *room;
    // It is dealt when the countdown begins, and no message shows it before GO.
    struct puzzle puzzle;
    enum measure score;
    char match_seed[SEED_MAX_BYTES + 1]; // It is empty outside a match.
    struct raced_board *raced_board;     // It is NULL until GO.
    bool was_forced;                     // The host began it with `start`, and so may race alone.
    bool is_announced;                   // The room has had its `countdown`.
    int64_t go_at;
    int64_t ends_at;
    int64_t deserted_at; // Since then, all who still play have been away. It is 0 otherwise.
    struct alarm alarm;  // This rings for the next phase.
    struct alarm progress_alarm;
    struct alarm places_alarm;

    int playing;
    int finished;
    int placed;
    int64_t last_placed_ms;
    int count;
    struct entrant entrants[];
};

// Whether a race that began now would include this seat.
bool race_would_enter(const struct seat *seat);
// Enters all such seats, for the board that the room has set up.
struct race *race_create(struct room *room, bool is_forced);
// Every entrant has been released.
void race_destroy(struct race *race);

// Takes someone out before GO, leaving no trace of them.
void race_withdraw(struct race *race, struct seat *seat);
// Notes how an entrant ended.
void race_stop_entrant(struct race *race, struct entrant *entrant, enum racer_status status,
                       int64_t now);
// An entrant who raced as this guest has turned out to be this player. `entrant` may be NULL.
void race_merge_guest(struct entrant *entrant, const struct digest *guest,
                      const struct digest *player);
// Parts an entrant from their session.
void race_release_entrant(struct entrant *entrant);

static inline enum racer_status entrant_status(const struct entrant *entrant)
{
    return entrant->outcome ? entrant->outcome->status : RACER_PLAYING;
}

bool race_has_bot(const struct race *race);
bool race_has_person_playing(const struct race *race);
bool race_has_person_finished(const struct race *race);
// Someone has stopped, and all who have not are disconnected.
bool race_is_deserted(const struct race *race);

// This is true from the countdown until the session finishes or gives up.
bool race_is_playing(const struct session *session);
