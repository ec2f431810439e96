// The list of public rooms, and the advice for someone who is alone in one, in words.
#pragma once

#include "protocol/messages/response.h"
#include "protocol/text/report.h"

void text_public_rooms_list(const struct rooms_response *rooms, struct report *report);
// Adds nothing unless the room is public and waiting, with one racer and nobody else.
void text_public_rooms_offer_bot(const struct room_response *room, struct buffer *out);
