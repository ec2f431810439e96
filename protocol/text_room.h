// Rooms and results, as text mode shows them.
#pragma once

#include "protocol/response.h"

void text_write_room(const struct room_response *room, struct buffer *out);
void text_write_results(const struct results_response *results, struct buffer *out);
