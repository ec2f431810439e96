// Who we are on one server, from visit to visit.
#pragma once

#include "protocol/messages/request.h"
#include "protocol/messages/response.h"

// A zeroed profile is a guest's on a first visit.
struct profile {
    char key[4 * KEY_MAX_CHARACTERS + 1];
    char name[NAME_MAX_BYTES + 1]; // as it was asked for, without any suffix
    bool has_changed;              // since it was last saved
};

// Each may be NULL, to leave it as it is.
void profile_update(struct profile *profile, const char *key, const char *name);

// From the key on one line and the name on the next. What a server would refuse is left out.
void profile_parse(struct profile *profile, const char *text);

// Borrows from the profile.
struct request profile_hello(const struct profile *profile);
