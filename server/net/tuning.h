// The socket options of a player's connection.
#pragma once

#include <uv.h>

void tuning_apply(uv_tcp_t *socket);
