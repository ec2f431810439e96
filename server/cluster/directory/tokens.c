#include "server/cluster/directory/tokens.h"

#include "server/game/hub_cluster.h"

enum {
    KEPT_SECONDS = 2 * 24 * 60 * 60,
    KEPT_WHEN_FULL_SECONDS = 10 * 60,
};

// A full Redis is given the key too, but briefly, so that such keys cannot pile up.
static const char note_script[] =
    "if redis.pcall('SET', KEYS[1], ARGV[1], 'EX', ARGV[2]).err then " REDIS_EVEN_WHEN_FULL
    "  redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[3]) "
    "end";

// What ended here may have been a stale copy of a session that goes on elsewhere.
static const char end_script[] =
    "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end";

// ARGV[1] is the id that the token starts with.
static const char locate_script[] = "local node = redis.call('GET', KEYS[1]) or ARGV[1] "
                                    "return redis.call('GET', '" PREFIX "node:' .. node) or ''";

static void forget(const struct tokens *tokens, const char *token)
{
    redis_send(tokens->node->redis, "DEL " PREFIX "session:%s", tokens->digest(token).text);
}

void tokens_note_place(const struct tokens *tokens, const char *token, const char *place)
{
    if (strncmp(token, place, NODE_ID_LENGTH) == 0)
        forget(tokens, token);
    else
        redis_send(tokens->node->redis, "EVAL %s 1 " PREFIX "session:%s %b %d %d", note_script,
                   tokens->digest(token).text, place, strnlen(place, NODE_ID_LENGTH), KEPT_SECONDS,
                   KEPT_WHEN_FULL_SECONDS);
}

void tokens_note_end(const struct tokens *tokens, const char *token)
{
    const struct node *node = tokens->node;
    if (node->is_connected && !node_is_named_by(node, token))
        redis_send(node->redis, "EVAL %s 1 " PREFIX "session:%s %s", end_script,
                   tokens->digest(token).text, node->id.text);
}

void tokens_note_arrival(const struct tokens *tokens, const char *token)
{
    tokens_note_place(tokens, token, tokens->node->id.text);
}

static void note_if_moved(void *context, const char *token)
{
    const struct tokens *tokens = context;
    if (!node_is_named_by(tokens->node, token))
        tokens_note_arrival(tokens, token);
}

void tokens_note_all(struct tokens *tokens, const struct hub *hub)
{
    hub_visit_tokens(hub, note_if_moved, tokens);
}

void tokens_locate(const struct tokens *tokens, const char *token, struct redis_waiter waiter)
{
    redis_ask(tokens->node->redis, waiter, "EVAL %s 1 " PREFIX "session:%s %b", locate_script,
              tokens->digest(token).text, token, (size_t)NODE_ID_LENGTH);
}
