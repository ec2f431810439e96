#include "server/net/tuning.h"

#include <netinet/tcp.h>

enum {
    // Left alone, the kernel would hide megabytes of stale output from our own limits.
    SEND_BUFFER_BYTES = 64 * 1024,
    // The peer's kernel answers these probes, so a person may think for as long as they like.
    QUIET_SECONDS = 20,
    PROBE_SECONDS = 5,
    DEAD_AFTER_MS = 45 * 1000,
};

void tuning_apply(uv_tcp_t *socket)
{
    uv_tcp_nodelay(socket, 1);
    uv_send_buffer_size((uv_handle_t *)socket, &(int){SEND_BUFFER_BYTES});
    uv_tcp_keepalive(socket, 1, QUIET_SECONDS);
#ifdef TCP_USER_TIMEOUT
    uv_os_fd_t descriptor = -1;
    uv_fileno((uv_handle_t *)socket, &descriptor);
    setsockopt(descriptor, IPPROTO_TCP, TCP_KEEPINTVL, &(int){PROBE_SECONDS}, sizeof(int));
    // Probes stop while sent data awaits its acknowledgement; this covers that case too.
    setsockopt(descriptor, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){DEAD_AFTER_MS}, sizeof(int));
#endif
}
