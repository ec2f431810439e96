// The errors that Redis answers with, and what an operator can do about each.
#pragma once

#include <stdint.h>

enum {
    MAX_REFUSAL_KINDS = 24
};

// When each kind of refusal may next be logged.
struct refusal_log {
    int64_t quiet_until[MAX_REFUSAL_KINDS];
};

// Redis's own text may quote the command, and so a password or a token. These two repeat none of
// it.
const char *refusal_name(const char *error);
// Logs the refusal with its cure, at most once a minute for each kind.
void refusal_log(struct refusal_log *log, const char *error, int64_t now);
