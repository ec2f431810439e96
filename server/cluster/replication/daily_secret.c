#include "server/cluster/replication/daily_secret.h"

// A secret starts with the time that it was made, so the oldest is the one that sorts first.
static const char offer_script[] =
    "local held = redis.call('GET', KEYS[1]) "
    "if held and held <= ARGV[1] then return held end " REDIS_EVEN_WHEN_FULL
    "redis.call('SET', KEYS[1], ARGV[1]) "
    "return ARGV[1]";

static void on_agreed(void *store, uint64_t tag, const redisReply *reply)
{
    (void)tag;
    if (redis_text(reply))
        store_use_daily_secret(store, redis_text(reply));
}

void daily_secret_agree(const struct node *node, struct store *store)
{
    redis_ask(node->redis, (struct redis_waiter){on_agreed, store}, "EVAL %s 1 " PREFIX "daily %s",
              offer_script, store_runner(store).daily_secret);
}
