#include "server/cluster/redis/redis.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "server/net/tcp.h"
#include "server/os/clock.h"

enum {
    MAX_UNSENT_BYTES = 64 * 1024 * 1024
};

struct expected {
    STAILQ_ENTRY(expected) in_queue;
    struct redis_waiter waiter; // zeroed if the reply does not matter
    bool may_be_refused;
};

struct redis {
    struct redis_owner owner;
    uv_getaddrinfo_t lookup;
    uv_connect_t connecting;
    uv_tcp_t socket;
    uv_idle_t failing; // reports a failure from the loop, not from inside a call
    int unfinished;    // of the two handles and the lookup: it is freed when none is left
    bool is_connected;
    bool is_closed;
    char why[64];

    redisReader *reader;
    struct buffer output;
    STAILQ_HEAD(, expected) expected; // a reply for each command sent, oldest first
    char input[64 * 1024];
};

static void finish_one(struct redis *redis)
{
    if (--redis->unfinished > 0)
        return;
    redisReaderFree(redis->reader);
    buffer_free(&redis->output);
    free(redis);
}

static void on_failing(uv_idle_t *idle)
{
    struct redis *redis = idle->data;
    uv_idle_stop(idle);
    redis->owner.failed(redis->owner.context, redis->why);
}

static void fail(struct redis *redis, const char *why)
{
    if (redis->is_closed || redis->why[0])
        return;
    snprintf(redis->why, sizeof redis->why, "%s", why);
    uv_idle_start(&redis->failing, on_failing);
}

static bool check(struct redis *redis, int status)
{
    if (status < 0)
        fail(redis, uv_strerror(status));
    return status >= 0 && !redis->is_closed && !redis->why[0];
}

static void answer_next(struct redis *redis, const redisReply *reply)
{
    struct expected *first = STAILQ_FIRST(&redis->expected);
    struct redis_waiter waiter = first->waiter;
    STAILQ_REMOVE_HEAD(&redis->expected, in_queue);
    free(first);
    if (waiter.answer)
        waiter.answer(waiter.context, waiter.tag, reply);
}

static void take_reply(struct redis *redis, const redisReply *reply)
{
    const struct expected *expected = STAILQ_FIRST(&redis->expected);
    if (redis_is_refusal(reply))
        refusal_log(redis->owner.refusals, reply->str, clock_now());

    if (redis_is_refusal(reply) && !(expected && expected->may_be_refused))
        fail(redis, refusal_name(reply->str));
    else if (expected)
        answer_next(redis, reply);
    else if (redis->owner.pushed)
        redis->owner.pushed(redis->owner.context, reply);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    struct redis *redis = handle->data;
    *buffer = uv_buf_init(redis->input, sizeof redis->input);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    struct redis *redis = stream->data;
    if (!check(redis, (int)length))
        return;
    redisReaderFeed(redis->reader, buffer->base, (size_t)length);
    for (void *reply = NULL;
         check(redis, redisReaderGetReply(redis->reader, &reply) == REDIS_OK ? 0 : UV_EPROTO) &&
         reply;
         reply = NULL) {
        take_reply(redis, reply);
        freeReplyObject(reply);
        if (!check(redis, 0))
            return;
    }
}

static void on_connected(uv_connect_t *request, int status)
{
    struct redis *redis = request->handle->data;
    if (!check(redis, status))
        return;
    redis->is_connected = true;
    uv_tcp_nodelay(&redis->socket, 1);
    check(redis, uv_read_start(request->handle, on_allocate, on_read));
}

static void on_found(uv_getaddrinfo_t *request, int status, struct addrinfo *found)
{
    struct redis *redis = CONTAINER_OF(request, struct redis, lookup);
    const struct addrinfo *chosen = tcp_choose_address(found);
    if (check(redis, status) && chosen)
        check(redis,
              uv_tcp_connect(&redis->connecting, &redis->socket, chosen->ai_addr, on_connected));
    uv_freeaddrinfo(found);
    finish_one(redis);
}

// An address needs no lookup, which would wait its turn behind the solver's threads.
static void start_connecting(struct redis *redis, uv_loop_t *loop, const struct redis_url *url)
{
    struct sockaddr_storage address;
    if (uv_ip4_addr(url->host, url->port, (struct sockaddr_in *)&address) == 0 ||
        uv_ip6_addr(url->host, url->port, (struct sockaddr_in6 *)&address) == 0) {
        check(redis, uv_tcp_connect(&redis->connecting, &redis->socket, (struct sockaddr *)&address,
                                    on_connected));
        return;
    }
    char service[8];
    snprintf(service, sizeof service, "%d", url->port);
    redis->unfinished +=
        check(redis, uv_getaddrinfo(loop, &redis->lookup, on_found, url->host, service,
                                    &(struct addrinfo){.ai_socktype = SOCK_STREAM}));
}

struct redis *redis_open(uv_loop_t *loop, const struct redis_url *url, struct redis_owner owner)
{
    struct redis *redis = memory_zeroed(sizeof *redis);
    redis->owner = owner;
    redis->reader = memory_check(redisReaderCreate());
    STAILQ_INIT(&redis->expected);
    uv_tcp_init(loop, &redis->socket);
    uv_idle_init(loop, &redis->failing);
    redis->socket.data = redis->failing.data = redis;
    redis->unfinished = 2;
    start_connecting(redis, loop, url);

    if (url->user[0])
        redis_send(redis, "AUTH %s %s", url->user, url->password);
    else if (url->password[0])
        redis_send(redis, "AUTH %s", url->password);
    if (url->database)
        redis_send(redis, "SELECT %d", url->database);
    return redis;
}

static void on_closed(uv_handle_t *handle)
{
    finish_one(handle->data);
}

void redis_close(struct redis *redis)
{
    if (!redis)
        return;
    redis->is_closed = true;
    uv_close((uv_handle_t *)&redis->socket, on_closed);
    uv_close((uv_handle_t *)&redis->failing, on_closed);
    while (!STAILQ_EMPTY(&redis->expected))
        answer_next(redis, NULL);
}

static void add_command(struct redis *redis, char *command, int length)
{
    if (length < 0)
        abort(); // out of memory, or a format of ours that is wrong
    buffer_add(&redis->output, command, (size_t)length);
    redisFreeCommand(command);
}

static void send_command(struct redis *redis, struct expected expected, const char *format,
                         va_list arguments)
{
    if (!redis)
        return;
    char *command = NULL;
    int length = redisvFormatCommand(&command, format, arguments);
    add_command(redis, command, length);

    struct expected *queued = memory_copy(&expected, sizeof expected);
    STAILQ_INSERT_TAIL(&redis->expected, queued, in_queue);
}

void redis_send(struct redis *redis, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_command(redis, (struct expected){0}, format, arguments);
    va_end(arguments);
}

void redis_ask(struct redis *redis, struct redis_waiter waiter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_command(redis, (struct expected){.waiter = waiter}, format, arguments);
    va_end(arguments);
}

void redis_try(struct redis *redis, struct redis_waiter waiter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_command(redis, (struct expected){.waiter = waiter, .may_be_refused = true}, format,
                 arguments);
    va_end(arguments);
}

// Its confirmation comes as a push, so no reply is expected.
void redis_subscribe(struct redis *redis, const char *channel)
{
    char *command = NULL;
    int length = redisFormatCommand(&command, "SUBSCRIBE %s", channel);
    add_command(redis, command, length);
}

static void on_written(uv_write_t *request, int status)
{
    check(tcp_end_write(request), status);
}

void redis_flush(struct redis *redis)
{
    if (!redis || !redis->is_connected || redis->output.length == 0)
        return;
    if (uv_stream_get_write_queue_size((uv_stream_t *)&redis->socket) > MAX_UNSENT_BYTES)
        check(redis, UV_ENOBUFS);
    else
        check(redis, (int)tcp_write(&redis->socket, &redis->output, on_written));
}

bool redis_is_refusal(const redisReply *reply)
{
    return reply && reply->type == REDIS_REPLY_ERROR;
}

const redisReply *redis_item(const redisReply *array, size_t index)
{
    bool has_item = array && array->type == REDIS_REPLY_ARRAY && index < array->elements;
    return has_item ? array->element[index] : NULL;
}

const char *redis_text(const redisReply *reply)
{
    return reply && reply->type == REDIS_REPLY_STRING ? reply->str : NULL;
}
