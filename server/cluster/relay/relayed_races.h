// Follows which race each forwarded player is in, so that a drain can wait for it.
#pragma once

#include "server/cluster/relay/forwarded_players.h"

// Takes the body of a FRAME_SEAT.
void relayed_races_take_seat(struct forwarded_player *player, struct varint_reader *body);

// Tells the forwarded players, and waits for the races that they are in now, but for no rematch.
void relayed_races_drain(struct forwarded_players *players);
struct relayed_racers relayed_races_count(const struct forwarded_players *players);
