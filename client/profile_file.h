// The profile on disk. A server learns the key, so there is a file for each host and port.
#pragma once

#include "client/options.h"
#include "client/profile.h"

// Without a file that can be read, the profile is a guest's. --name overrides the name.
struct profile profile_load(const struct options *options);

// Does nothing unless the profile has changed. A failure is reported once for each change.
bool profile_save(struct profile *profile, const struct options *options, struct problem *problem);
