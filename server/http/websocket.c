#include "server/http/websocket.h"

#include <stdlib.h>
#include <wslay/wslay.h>

#include "protocol/messages/values.h"

struct websocket {
    wslay_event_context_ptr context;
    uint64_t payload_left; // of the frame being read
    bool is_inside_frame;
    bool is_inside_close;
    bool is_inside_control;
    struct buffer message; // so far
    // Set for the length of one call, for wslay's callbacks.
    const char *bytes;
    size_t length;
    struct websocket_input *input;
    struct buffer *out;
};

// wslay would read ahead and deliver every message in its buffer. Given nothing past the frame in
// hand, it can be stopped after one, which fair slices and back-pressure need.
static ssize_t on_hungry(wslay_event_context_ptr context, uint8_t *into, size_t room, int flags,
                         void *data)
{
    (void)flags;
    struct websocket *socket = data;
    size_t count = socket->length < room ? socket->length : room;
    if (count == 0 || socket->input->has_message) {
        wslay_event_set_error(context, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    // wslay misjudges the UTF-8 of a close that comes in pieces, and nothing follows one anyway.
    if (!socket->is_inside_frame)
        socket->is_inside_close = (*socket->bytes & 0x0f) == WSLAY_CONNECTION_CLOSE;
    socket->is_inside_frame = true;
    if (count > socket->payload_left && !socket->is_inside_close)
        count = socket->payload_left ? (size_t)socket->payload_left : 1;

    memcpy(into, socket->bytes, count);
    socket->bytes += count;
    socket->length -= count;
    return (ssize_t)count;
}

static void refuse(wslay_event_context_ptr context, uint16_t code)
{
    wslay_event_queue_close(context, code, NULL, 0);
    wslay_event_shutdown_read(context);
}

static void on_frame_start(wslay_event_context_ptr context,
                           const struct wslay_event_on_frame_recv_start_arg *frame, void *data)
{
    struct websocket *socket = data;
    socket->payload_left = frame->payload_length;
    socket->is_inside_control = wslay_is_ctrl_frame(frame->opcode);
    if (!socket->is_inside_control &&
        frame->payload_length > REQUEST_MAX_BYTES - socket->message.length)
        refuse(context, WSLAY_CODE_MESSAGE_TOO_BIG);
}

static void on_chunk(wslay_event_context_ptr context,
                     const struct wslay_event_on_frame_recv_chunk_arg *chunk, void *data)
{
    struct websocket *socket = data;
    if (!socket->is_inside_control && wslay_event_want_read(context))
        buffer_add(&socket->message, chunk->data, chunk->data_length);
    socket->payload_left -= chunk->data_length;
    socket->is_inside_frame = socket->payload_left > 0;
}

static void on_message(wslay_event_context_ptr context,
                       const struct wslay_event_on_msg_recv_arg *message, void *data)
{
    struct websocket *socket = data;
    if (message->opcode == WSLAY_TEXT_FRAME && wslay_event_want_read(context)) {
        socket->input->has_message = true;
        socket->input->message = socket->message;
        socket->message = (struct buffer){0};
    } else if (message->opcode == WSLAY_BINARY_FRAME) {
        refuse(context, WSLAY_CODE_UNSUPPORTED_DATA);
    }
}

static ssize_t on_output(wslay_event_context_ptr context, const uint8_t *bytes, size_t length,
                         int flags, void *data)
{
    (void)context;
    (void)flags;
    buffer_add(((struct websocket *)data)->out, bytes, length);
    return (ssize_t)length;
}

struct websocket *websocket_create(void)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = on_hungry,
        .send_callback = on_output,
        .on_frame_recv_start_callback = on_frame_start,
        .on_frame_recv_chunk_callback = on_chunk,
        .on_msg_recv_callback = on_message,
    };
    struct websocket *socket = memory_zeroed(sizeof *socket);
    if (wslay_event_context_server_init(&socket->context, &callbacks, socket) != 0)
        abort();
    // wslay would keep each fragment apart, at a hundred times the size of a one-byte one.
    wslay_event_config_set_no_buffering(socket->context, 1);
    wslay_event_config_set_max_recv_msg_length(socket->context, REQUEST_MAX_BYTES);
    return socket;
}

void websocket_destroy(struct websocket *socket)
{
    if (!socket)
        return;
    wslay_event_context_free(socket->context);
    buffer_free(&socket->message);
    free(socket);
}

static void write_queued(struct websocket *socket, struct buffer *out)
{
    socket->out = out;
    wslay_event_send(socket->context);
}

size_t websocket_read(struct websocket *socket, const char *bytes, size_t length,
                      struct websocket_input *input, struct buffer *out)
{
    *input = (struct websocket_input){0};
    socket->bytes = bytes;
    socket->length = length;
    socket->input = input;
    if (wslay_event_recv(socket->context) != 0) {
        // For a malformed frame, wslay has queued a close that gives no reason.
        static const char protocol_error[] = "\x88\x02\x03\xea";
        buffer_add_text(out, protocol_error);
        wslay_event_shutdown_write(socket->context);
        wslay_event_shutdown_read(socket->context);
    }
    input->has_ended = !wslay_event_want_read(socket->context);
    write_queued(socket, out);
    return length - socket->length;
}

void websocket_send(struct websocket *socket, const char *bytes, size_t length, struct buffer *out)
{
    wslay_event_queue_msg(socket->context, &(struct wslay_event_msg){
                                               WSLAY_TEXT_FRAME, (const uint8_t *)bytes, length});
    write_queued(socket, out);
}

void websocket_ping(struct websocket *socket, struct buffer *out)
{
    wslay_event_queue_msg(socket->context, &(struct wslay_event_msg){.opcode = WSLAY_PING});
    write_queued(socket, out);
}

void websocket_close(struct websocket *socket, bool is_going_away, struct buffer *out)
{
    wslay_event_queue_close(socket->context,
                            is_going_away ? WSLAY_CODE_GOING_AWAY : WSLAY_CODE_NORMAL_CLOSURE, NULL,
                            0);
    write_queued(socket, out);
}
