// Acts on what a peer says about its players in our rooms: the kinds before FRAME_SEND.
#pragma once

#include "server/cluster/relay/remote_players.h"

void remote_take_frame(struct remote_players *players, struct peer *peer, struct frame *frame);
