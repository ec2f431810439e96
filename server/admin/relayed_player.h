// A player whose connection is on this node, and whose session is with their room on another. The
// hub knows nothing of them.
#pragma once

#include "server/game/hub_admin.h"

struct relayed_player {
    char handle[NAME_MAX_BYTES + 1];
    char name[NAME_MAX_BYTES + 1];
    char room[ROOM_NAME_MAX_BYTES + 1]; // It is empty until their room's node has named it.
    struct digest player;
    bool has_key;
    struct link_address address;
};

// Whoever asked for the list frees `items`.
struct relayed_players {
    struct relayed_player *items;
    size_t count;
};
