// Past races and head-to-head records, in words.
#pragma once

#include "protocol/messages/response.h"
#include "protocol/text/report.h"

void text_races_list(const struct races_response *races, struct report *report);
void text_races_rivals(const struct rivals_response *rivals, struct report *report);
void text_races_head_to_head(const struct rival_score *rival, struct buffer *out);
