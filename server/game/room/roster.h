// The `room` message: who is in a room, and what it is set up to race.
#pragma once

#include "server/game/room/room.h"

// Every member gets the list at every change, so a full one would cost the cube of the crowd.
enum {
    MAX_LISTED_WATCHERS = 50,
    MAX_LISTED_ABSENT = 20,
};

// The message, with the list that it points to. It borrows from the room.
struct roster {
    struct response response;
    // The host and the reader are listed even if they are beyond the limit.
    struct room_player players[ROOM_MAX_RACERS + MAX_LISTED_WATCHERS + 2];
    struct absent_member absent[MAX_LISTED_ABSENT];
};

// Describes the session's room to it, or the lobby if it is in none.
void roster_describe(struct roster *roster, const struct session *reader);
// The same, with what someone needs who has just joined.
void roster_describe_joined(struct roster *roster, const struct session *reader);
// Sends the room as an event. `note` may be NULL.
void roster_send(struct runtime *runtime, const struct session *reader, const char *note);

// Tells the room that it has changed. Changes that come too quickly for the room's size are told
// later, as one. `note` is NULL if another event tells the news itself. `except` may be NULL.
void roster_publish(struct room *room, const char *note, const struct session *except);
// This is for a new phase, which cannot wait.
void roster_publish_now(struct room *room);
