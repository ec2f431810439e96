// Records, as text mode shows them.
#pragma once

#include "protocol/response.h"

void text_write_best(const struct best_response *best, struct buffer *out);
void text_write_top(const struct top_response *top, struct buffer *out);
void text_write_stats(const struct stats_response *stats, struct buffer *out);
void text_write_replay(const struct replay_response *replay, struct buffer *out);
void text_write_export(const struct export_response *export, struct buffer *out);
