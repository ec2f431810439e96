// A walk over everyone whom this node knows of: its sessions, and then the players whom it relays
// to other nodes. It can be spread over many turns of the loop, if it is kept in place.
#pragma once

#include "server/admin/relayed_player.h"

struct people {
    struct roll_entry bookmark;
    bool is_past_sessions; // The reports are now of relayed players.
    struct relayed_players relayed;
    size_t next_relayed;
};

// Takes ownership of `relayed`. The walk needs people_end().
void people_begin(struct people *people, struct hub *hub, struct relayed_players relayed);
// Returns false at the end. The report is lent until the walk's end or the hub's next input.
bool people_next(struct people *people, struct session_report *report);
// Does nothing to a zeroed walk.
void people_end(struct people *people);
