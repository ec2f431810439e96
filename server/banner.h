// What the server tells the person who starts it.
#pragma once

#include "server/net/listener.h"

// Where it listens and how to connect, on standard output.
void banner_print(const struct listener *game);

// Why it cannot listen and what to do, on standard error. `flag` is the one that moves the port.
void banner_explain_failure(const char *host, int port, const char *flag, int status);
