// Records, as text mode shows them.
#pragma once

#include "protocol/messages/response.h"
#include "protocol/text/report.h"

void text_records_encode(const struct response *response, struct buffer *out);
void text_records_top(const struct top_response *top, struct report *report);
void text_records_stats(const struct stats_response *stats, struct report *report);
// Adds nothing if there are none.
void text_records_splits(struct numbers splits_ms, struct buffer *out);
