#include "client/io/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

static void read_once(struct input *input)
{
    char bytes[16 * 1024];
    ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);
    if (length < 0 && (errno == EINTR || errno == EAGAIN))
        return;
    if (length <= 0) {
        input_pause(input);
        input->ended = true;
    }
    input->on_bytes(input, bytes, length > 0 ? (size_t)length : 0);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status; // the read will say
    (void)events;
    read_once(poll->data);
}

static void on_idle(uv_idle_t *idle)
{
    read_once(idle->data);
}

void input_open(struct input *input, uv_loop_t *loop)
{
    // libuv makes the descriptor non-blocking, but it is shared with the shell and often with our
    // output. One read after each poll does not block.
    int flags = fcntl(STDIN_FILENO, F_GETFL);
    input->pollable = uv_guess_handle(STDIN_FILENO) != UV_FILE &&
                      uv_poll_init(loop, &input->watcher.poll, STDIN_FILENO) == 0;
    fcntl(STDIN_FILENO, F_SETFL, flags);
    if (!input->pollable)
        uv_idle_init(loop, &input->watcher.idle);
    input->watcher.handle.data = input;
}

void input_resume(struct input *input)
{
    if (input->ended || uv_is_closing(&input->watcher.handle))
        return;
    if (input->pollable)
        uv_poll_start(&input->watcher.poll, UV_READABLE, on_readable);
    else
        uv_idle_start(&input->watcher.idle, on_idle);
}

void input_pause(struct input *input)
{
    if (input->pollable)
        uv_poll_stop(&input->watcher.poll);
    else
        uv_idle_stop(&input->watcher.idle);
}

bool output_write(const char *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = write(STDOUT_FILENO, bytes + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

const char *output_failure(struct problem *problem)
{
    if (errno == EPIPE)
        return NULL;
    problem_set(problem, ERROR_BUSY, "Cannot write the output: %s.", strerror(errno));
    return problem->message;
}
