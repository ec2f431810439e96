// What players' sockets and the connections to Redis both do with libuv.
#pragma once

#include <uv.h>

#include "common/buffer.h"

// Of a lookup's answers, the first IPv4 address, or else the first. "localhost" often names an IPv6
// address too, which many programs neither dial nor listen on. NULL if there is no answer.
const struct addrinfo *tcp_choose_address(const struct addrinfo *found);

// Writes what the socket takes at once, and queues the rest. Returns how many bytes it queued, or a
// libuv error. `bytes` is left empty, and keeps its memory unless some were queued.
// Only if some were is `on_written` called later, and it must then call tcp_end_write().
ssize_t tcp_write(uv_tcp_t *socket, struct buffer *bytes, uv_write_cb on_written);
// Frees the request and its bytes. Returns the socket's `data`.
void *tcp_end_write(uv_write_t *request);
