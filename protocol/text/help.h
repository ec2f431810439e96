// The answer to `help`, from the message table.
#pragma once

#include "protocol/messages/table.h"

// Lists the requests, or explains the one that `topic` names. `topic` may be NULL.
bool help_write(const char *topic, struct buffer *out, struct problem *problem);

// The same for the full-screen client, where a command follows a slash and is never JSON.
bool help_write_with_slashes(const char *topic, struct buffer *out, struct problem *problem);

// The request's example, translated from text to JSON.
void help_write_json_example(const struct message_spec *spec, struct buffer *out);
