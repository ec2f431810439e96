// Text mode: commands as people type them, and answers as people read them.
#pragma once

#include "common/arena.h"
#include "protocol/messages/request.h"
#include "protocol/messages/response.h"
#include "protocol/text/report.h"

// `bytes` is one line that is not blank.
bool text_decode_request(const char *bytes, size_t length, struct arena *arena,
                         struct request *request, struct problem *problem);

// Adds whole lines, each ending in LF, or nothing for a message that people need not see.
void text_encode_response(const struct response *response, struct buffer *out);

// The same message as a report, whose table, if it has one, is still in rows and cells. `report`
// starts empty, and the caller frees it.
void text_encode_report(const struct response *response, struct report *report);
