// One connection to Redis: hiredis writes the commands and reads the replies, over a libuv socket.
//
// hiredis's own asynchronous layer is not used. In 0.14 it looks the host up on the calling thread,
// queues without bound, and its libuv adapter ignores a socket's errors.
#pragma once

#include <hiredis/hiredis.h>
#include <stdbool.h>
#include <uv.h>

#include "server/cluster/redis/refusals.h"
#include "server/cluster/redis/url.h"

// A Redis at maxmemory refuses a script's first write if that needs memory, but never a later one.
// So a script that starts with this is not refused. It is only for keys that are few and small.
#define REDIS_EVEN_WHEN_FULL "redis.call('DEL', 'slidepuzzle:nothing') "

// Neither function is called from inside one of those below.
struct redis_owner {
    void *context;
    struct refusal_log *refusals; // outlives the connection
    // The owner closes the connection in answer. `why` never holds the password.
    void (*failed)(void *context, const char *why);
    // For a subscriber.
    void (*pushed)(void *context, const redisReply *push);
};

// Who waits for the reply to a command. `reply` is NULL if the connection closed first. It is an
// error only for redis_try(), since any other error fails the whole connection.
struct redis_waiter {
    void (*answer)(void *context, uint64_t tag, const redisReply *reply);
    void *context;
    uint64_t tag; // such as the id of something that may be gone by the time of the reply
};

// `url` outlives the connection. Commands may be sent at once.
struct redis *redis_open(uv_loop_t *loop, const struct redis_url *url, struct redis_owner owner);

// Closing, sending, asking and flushing do nothing to NULL, and call no waiter for it.

void redis_close(struct redis *redis);
// The format is hiredis's: each %s, %b or %d is part of one argument, whatever it holds.
void redis_send(struct redis *redis, const char *format, ...);
// The same, for a command whose reply matters.
void redis_ask(struct redis *redis, struct redis_waiter waiter, const char *format, ...);
// The same, for a command that the node can do without. The waiter may be zeroed.
void redis_try(struct redis *redis, struct redis_waiter waiter, const char *format, ...);
void redis_subscribe(struct redis *redis, const char *channel);
// Writes all that has been sent since the last time.
void redis_flush(struct redis *redis);

bool redis_is_refusal(const redisReply *reply);
// NULL unless the reply is of that shape.
const redisReply *redis_item(const redisReply *array, size_t index);
const char *redis_text(const redisReply *reply);
