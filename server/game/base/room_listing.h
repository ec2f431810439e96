// Public rooms as plain data, for the list and for other machines.
#pragma once

#include "protocol/messages/response.h"

enum {
    MAX_LISTED_ROOMS = 50
};

struct room_listing {
    char name[4 * ROOM_NAME_MAX_CHARACTERS + 1];
    int rows;
    int cols;
    int series;
    enum room_phase phase;
    int racers;      // These are people, and connected.
    int addresses;   // The racers come from this many.
    int round;       // This many rooms of its host's address come before it.
    bool is_offered; // `join any` may seat a stranger in it.
};

// What a machine of a cluster tells the others of itself.
struct rooms_news {
    char machine[32]; // This is its lasting id.
    char address[64]; // This is where it can be reached just now.
    int64_t online;
    bool is_stopping; // It wants no more racers.
    size_t count;
    struct room_listing rooms[MAX_LISTED_ROOMS];
};
