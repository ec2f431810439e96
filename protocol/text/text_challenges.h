// Challenges in words.
#pragma once

#include "protocol/messages/response.h"
#include "protocol/text/report.h"

void text_challenges_made(const struct challenge_response *challenge, struct buffer *out);
void text_challenges_list(const struct challenges_response *challenges, struct report *report);
// Adds what stands above a challenge's table.
void text_challenges_heading(const struct top_response *top, struct buffer *out);
// Says only when the ghost sets out, and when it finishes.
void text_challenges_ghost(const struct ghost_progress_response *ghost, struct buffer *out);
// `prefix` is what the reader must type before a command.
void text_challenges_answered(const struct answered_response *answered, const char *prefix,
                              struct buffer *out);
