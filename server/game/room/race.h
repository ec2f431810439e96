// The state of one race, from its countdown to its end. referee.c decides what happens when.
#pragma once

#include "server/game/room/room.h"

// Someone who is in the race. They stay in its standings even if they leave the room.
struct entrant {
    struct session *session; // It is NULL once they have left the room.
    // The status is always current. The rest is filled in when they stop playing, and when they
    // leave, since after that they may deal another board or take another name.
    struct racer_outcome outcome;
    struct board *last_board; // The entrant owns it. It is NULL while they are playing.
};

struct race {
    struct room *room;
    // It is not dealt until GO, so there is no seed to leak before that.
    struct puzzle puzzle;
    struct raced_board *raced_board; // It is NULL until GO.
    bool was_forced;                 // The host began it with `start`, and so may race alone.
    bool is_announced;               // The room has had its `countdown`.
    int64_t go_at;
    int64_t ends_at;
    struct alarm alarm; // This rings for the next phase.
    struct alarm progress_alarm;

    int playing;
    int finished;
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
// Notes how an entrant ended. A finisher takes the next place.
void race_stop_entrant(struct race *race, struct entrant *entrant, enum racer_status status,
                       int64_t now);
// Parts an entrant from their session.
void race_release_entrant(struct entrant *entrant);

bool race_has_bot(const struct race *race);
bool race_has_person_playing(const struct race *race);

// This is true from the countdown until the session finishes or gives up.
bool race_is_playing(const struct session *session);
