#include "server/net/tcp.h"

#include <stdlib.h>

struct queued_write {
    uv_write_t request;
    struct buffer bytes;
};

const struct addrinfo *tcp_choose_address(const struct addrinfo *found)
{
    for (const struct addrinfo *each = found; each; each = each->ai_next)
        if (each->ai_family == AF_INET)
            return each;
    return found;
}

ssize_t tcp_write(uv_tcp_t *socket, struct buffer *bytes, uv_write_cb on_written)
{
    uv_buf_t chunk = uv_buf_init(bytes->bytes, (unsigned)bytes->length);
    bytes->length = 0;
    int status = uv_try_write((uv_stream_t *)socket, &chunk, 1);
    if (status < 0 && status != UV_EAGAIN)
        return status;
    size_t sent = status > 0 ? (size_t)status : 0;
    if (sent == chunk.len)
        return 0;

    // libuv keeps pointing into the rest, so the request takes over the buffer's memory.
    struct queued_write *queued = memory_zeroed(sizeof *queued);
    chunk = uv_buf_init(chunk.base + sent, (unsigned)(chunk.len - sent));
    status = uv_write(&queued->request, (uv_stream_t *)socket, &chunk, 1, on_written);
    if (status != 0) {
        free(queued);
        return status;
    }
    queued->bytes = *bytes;
    *bytes = (struct buffer){0};
    return (ssize_t)chunk.len;
}

void *tcp_end_write(uv_write_t *request)
{
    void *data = request->handle->data;
    struct queued_write *queued = CONTAINER_OF(request, struct queued_write, request);
    buffer_free(&queued->bytes);
    free(queued);
    return data;
}
