// Rooms and results, as text mode shows them.
#pragma once

#include "protocol/messages/response.h"

void text_room_encode(const struct response *response, struct buffer *out);
