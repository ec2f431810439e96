// The line client, for pipes, files and terminals that cannot be drawn on.
#pragma once

#include <uv.h>

#include "client/options.h"

// Returns the exit status.
int plain_run(uv_loop_t *loop, const struct options *options);
