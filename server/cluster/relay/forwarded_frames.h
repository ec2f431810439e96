// Acts on what a peer says about our players in its rooms: FRAME_SEND and the kinds after it.
#pragma once

#include "server/cluster/relay/forwarded_players.h"

void forwarded_take_frame(struct forwarded_players *players, const struct peer *peer,
                          struct frame *frame);
