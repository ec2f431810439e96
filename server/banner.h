// What the server tells the person who starts it.
#pragma once

#include "server/net/listener.h"

// The first IPv4 address that other machines might reach. False if there is none.
bool banner_find_lan_address(char name[INET_ADDRSTRLEN]);

// Where it listens and how to connect, on standard output. `web` and `lan` may be NULL.
void banner_print(const struct listener *game, const struct listener *web, const char *lan);

// Why it cannot listen and what to do, on standard error. `flag` is the one that moves the port.
void banner_explain_failure(const char *host, int port, const char *flag, int status);
