// Opens the page's port, in builds that have a page.
#pragma once

#include "server/net/listener.h"
#include "server/options.h"

// Leaves *web NULL when there is to be no page. False, having said why, only when a port that was
// asked for by number cannot be had. `lan` may be NULL, and outlives the server.
bool web_port_open(const struct listener *game, const struct options *options, const char *lan,
                   struct listener **web);
