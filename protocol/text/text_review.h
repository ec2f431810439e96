// A solve's review, as text mode and the terminal client show it.
#pragma once

#include "protocol/messages/response.h"
#include "protocol/text/report.h"

void text_review_report(const struct review_response *review, struct report *report);
