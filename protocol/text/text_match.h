// A match in words. The terminal client shows the same table.
#pragma once

#include "protocol/messages/response.h"
#include "protocol/text/report.h"

void text_match_table(const struct match_response *match, struct report *report);
void text_match_download(const struct download_response *download, struct buffer *out);
