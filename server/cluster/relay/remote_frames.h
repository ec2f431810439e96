// Acts on what a peer says about its players in our rooms: the kinds before FRAME_SEND.
#pragma once

#include "server/cluster/relay/remote_players.h"

void remote_take_frame(struct remote_players *players, struct peer *peer, struct frame *frame);
// Acts on FRAME_DISOWN.
void remote_end_copies(struct remote_players *players, const struct peer *peer,
                       struct varint_reader *tokens);
