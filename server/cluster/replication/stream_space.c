#include "server/cluster/replication/stream_space.h"

#include "server/os/clock.h"
#include "server/os/log.h"

enum {
    MAX_BYTES = 256 * 1024 * 1024,
    // If the stream cannot be measured, this much is added before the next try.
    BLIND_BYTES = 1024 * 1024,
    AT_EASE_MS = 60 * 1000,
    IN_TROUBLE_MS = 1000,
};

// The stream's limit is MAX_BYTES, or half of maxmemory. It is trimmed to a little under that, or
// further if that is what leaves a tenth of Redis free. Redis trims by entries and not by bytes, so
// the script cuts in proportion and measures again. It returns the node's allowance.
// ARGV is MAX_BYTES, STREAM_SAFE_MS and STREAM_KEPT_MS in seconds.
static const char trim_script[] =
    "local function measure() "
    "  return redis.call('MEMORY', 'USAGE', KEYS[1], 'SAMPLES', 0) or 0 "
    "end "
    "local now = redis.call('TIME') "
    "now = now[1] * 1000 + math.floor(now[2] / 1000) "
    "redis.call('XTRIM', KEYS[1], 'MINID', '~', now - ARGV[3] * 1000) "
    "local info = redis.call('INFO', 'memory') "
    "local most, used = tonumber(info:match('maxmemory:(%d+)')), info:match('used_memory:(%d+)') "
    "local size, limit, goal = measure(), tonumber(ARGV[1]), ARGV[1] * 0.9 "
    "if most and most > 0 then "
    "  limit = math.min(limit, most / 2) "
    "  goal = math.max(0, math.min(limit * 0.9, size + most * 0.9 - used)) "
    "end "
    "for _ = 1, 16 do "
    "  if size <= goal then break end "
    "  local count = 100 + math.floor(redis.call('XLEN', KEYS[1]) * (1 - goal / size)) "
    "  if redis.call('XTRIM', KEYS[1], 'MINID', '~', now - ARGV[2], 'LIMIT', count) == 0 then "
    "    break "
    "  end "
    "  size = measure() "
    "end "
    "return size < limit and math.ceil(limit / 16) or 0";

static void warn_of_full_stream(struct stream_space *space, int64_t now)
{
    if (now < space->warns_at)
        return;
    space->warns_at = now + AT_EASE_MS;
    log_line(LOG_WARNING, "the stream of results fills within seconds, so results wait on this "
                          "node for their turn: if Redis has a small maxmemory, raise it");
}

static void on_measured(void *context, uint64_t tag, const redisReply *reply)
{
    (void)tag;
    struct stream_space *space = context;
    int64_t now = clock_now();
    space->is_measuring = false;
    if (!reply)
        return;
    space->allowance = reply->type == REDIS_REPLY_INTEGER ? reply->integer : BLIND_BYTES;
    space->measures_at = now + (stream_space_is_left(space) ? AT_EASE_MS : IN_TROUBLE_MS);
    if (!stream_space_is_left(space))
        warn_of_full_stream(space, now);
}

void stream_space_tick(struct stream_space *space)
{
    if (space->is_measuring || clock_now() < space->measures_at)
        return;
    space->is_measuring = true;
    redis_try(space->node->redis, (struct redis_waiter){on_measured, space},
              "EVAL %s 1 " STREAM " %d %d %d", trim_script, MAX_BYTES, STREAM_SAFE_MS,
              (int)(STREAM_KEPT_MS / 1000));
}

void stream_space_use(struct stream_space *space, size_t bytes)
{
    space->allowance -= (int64_t)bytes;
    if (!stream_space_is_left(space))
        space->measures_at = 0;
}

void stream_space_note_refusal(struct stream_space *space)
{
    space->allowance = 0;
    space->measures_at = clock_now() + IN_TROUBLE_MS;
}
