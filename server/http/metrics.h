// The server's figures, in Prometheus's text format.
#pragma once

#include "common/buffer.h"

struct net;
void metrics_write(const struct net *net, struct buffer *out);
