// The public rooms that strangers can find. Only a few hundred are posted at a time, shared out by
// their hosts' addresses, so no request has to look through all the rooms.
#pragma once

#include "common/shares.h"
#include "server/game/base/room_listing.h"
#include "server/game/room/room.h"

enum {
    MAX_POSTED_ROOMS = 200
};

TAILQ_HEAD(posting_queue, posting);

struct public_rooms {
    struct shares shares;          // Each posted room holds 1.
    struct posting_queue posted;   // The oldest is first.
    struct posting_queue unposted; // These wait for space.
    uint64_t last_serial;
};

void public_rooms_init(struct public_rooms *public_rooms);
// Call this after any change to a room's seats, setup or phase.
void public_rooms_note_change(struct room *room);
// The room is closing.
void public_rooms_remove(struct room *room);

// Fills in the fullest room of each address, then the second of each, and so on. Returns how many.
size_t public_rooms_list(const struct public_rooms *public_rooms,
                         struct room_listing listings[MAX_LISTED_ROOMS]);

// Fills in the rooms of this size that may be offered to someone at this address, the best first.
size_t public_rooms_offer(const struct public_rooms *public_rooms, struct shape size,
                          uint64_t address, struct room *offers[MAX_POSTED_ROOMS]);

// Whether someone in this room who asks for any room of this size has one already.
bool public_rooms_suits(const struct room *room, struct shape size);
// Whether someone who is not ready has kept the others waiting for too long.
bool public_rooms_is_held_up(const struct room *room);
// The room's only racer has shown that they are still there.
void public_rooms_forgive(struct room *room);
