#include "server/cluster/leases.h"

#include <stdlib.h>

#include "common/ascii.h"

enum {
    SESSION_KEPT_SECONDS = 2 * 24 * 60 * 60
};

// Claiming and renewing are one step, so a Redis that has lost its data gets the directory back
// from the owners' next beat. ARGV: our id, the lease's length, and the room, to be echoed.
static const char claim_script[] =
    "local held = redis.call('GET', KEYS[1]) "
    "if not held then "
    "  held = ARGV[1] .. ' ' .. redis.call('INCR', '" PREFIX "fence') "
    "  redis.call('SET', KEYS[1], held, 'PX', ARGV[2]) "
    "end "
    "local owner, fence = held:match('(%w+) (%d+)') "
    "if owner == ARGV[1] then "
    "  redis.call('PEXPIRE', KEYS[1], ARGV[2]) "
    "  return {owner, fence, '', ARGV[3]} "
    "end "
    "return {owner, fence, redis.call('GET', '" PREFIX "node:' .. owner) or '', ARGV[3]}";

static const char release_script[] =
    "if (redis.call('GET', KEYS[1]) or ''):match('%w+') == ARGV[1] then "
    "  redis.call('DEL', KEYS[1]) "
    "end";

static const char locate_script[] = "local node = redis.call('GET', KEYS[1]) or ARGV[1] "
                                    "return redis.call('GET', '" PREFIX "node:' .. node) or ''";

struct lease {
    LIST_ENTRY(lease) in_cluster;
    struct index_entry by_room;
    uint64_t fence;     // 0 until Redis has granted it
    bool is_open;       // the hub has the room
    int64_t kept_until; // while it has not: Redis may still send joins here
};

static struct lease *find(const struct cluster *cluster, const char *key)
{
    struct index_entry *entry = index_find(&cluster->leases_by_room, key);
    return entry ? CONTAINER_OF(entry, struct lease, by_room) : NULL;
}

static struct lease *find_or_add(struct cluster *cluster, const char *key)
{
    struct lease *lease = find(cluster, key);
    if (!lease) {
        lease = memory_zeroed(sizeof *lease);
        index_add(&cluster->leases_by_room, &lease->by_room, key);
        LIST_INSERT_HEAD(&cluster->leases, lease, in_cluster);
    }
    return lease;
}

static void forget(struct cluster *cluster, struct lease *lease)
{
    index_remove(&cluster->leases_by_room, &lease->by_room);
    LIST_REMOVE(lease, in_cluster);
    free(lease);
}

void leases_claim(struct cluster *cluster, const char *key, redis_answer *answer, uint64_t tag)
{
    redis_send(cluster->commands, answer, tag, "EVAL %s 1 " PREFIX "room:%s %s %d %s", claim_script,
               key, cluster->node.text, LEASE_MS, key);
}

void leases_hold(struct cluster *cluster, const char *key, uint64_t fence)
{
    struct lease *lease = find_or_add(cluster, key);
    lease->fence = fence;
    lease->kept_until = clock_now() + LEASE_MS + BEAT_MS;
}

bool leases_own(const struct cluster *cluster, const char *key, uint64_t fence)
{
    const struct lease *lease = find(cluster, key);
    return lease && (fence ? lease->fence == fence : lease->is_open);
}

static void on_renewed(void *context, uint64_t tag, const redisReply *reply)
{
    (void)tag;
    struct cluster *cluster = context;
    const char *owner = redis_text(redis_item(reply, 0));
    const char *fence = redis_text(redis_item(reply, 1));
    const char *key = redis_text(redis_item(reply, 3));
    struct lease *lease = owner && fence && key ? find(cluster, key) : NULL;
    if (!lease)
        return;
    if (strcmp(owner, cluster->node.text) == 0) {
        lease->fence = (uint64_t)ascii_read_number(&fence);
        return;
    }
    log_line(LOG_WARNING, "a room has passed to node %.*s, and is closed here", NODE_ID_LENGTH,
             owner);
    lease->fence = 0;
    hub_close_room(cluster->hub, key, clock_now());
}

void leases_note_room(void *context, const char *key, bool is_open)
{
    struct cluster *cluster = context;
    struct lease *lease = find_or_add(cluster, key);
    lease->is_open = is_open;
    // A closed room's key is left to run out: deleting it could undo a claim that is under way.
    lease->kept_until = clock_now() + LEASE_MS + BEAT_MS;
    if (is_open)
        leases_claim(cluster, key, on_renewed, 0);
}

void leases_renew(struct cluster *cluster)
{
    int64_t now = clock_now();
    struct lease *next = LIST_FIRST(&cluster->leases);
    for (struct lease *lease = next; lease; lease = next) {
        next = LIST_NEXT(lease, in_cluster);
        if (lease->is_open)
            leases_claim(cluster, lease->by_room.key, on_renewed, 0);
        else if (now >= lease->kept_until)
            forget(cluster, lease);
    }
}

void leases_release_all(struct cluster *cluster)
{
    struct lease *next = LIST_FIRST(&cluster->leases);
    for (struct lease *lease = next; lease; lease = next) {
        next = LIST_NEXT(lease, in_cluster);
        redis_send(cluster->commands, NULL, 0, "EVAL %s 1 " PREFIX "room:%s %s", release_script,
                   lease->by_room.key, cluster->node.text);
        forget(cluster, lease);
    }
}

// By its digest, so that the keys of Redis are no list of tokens.
void leases_note_session(struct cluster *cluster, const char *token)
{
    struct digest digest = cluster->runner.digest(token);
    if (strncmp(token, cluster->node.text, NODE_ID_LENGTH) == 0)
        redis_send(cluster->commands, NULL, 0, "DEL " PREFIX "session:%s", digest.text);
    else
        redis_send(cluster->commands, NULL, 0, "SET " PREFIX "session:%s %s EX %d", digest.text,
                   cluster->node.text, SESSION_KEPT_SECONDS);
}

void leases_renote_session(void *context, const char *token)
{
    struct cluster *cluster = context;
    if (strncmp(token, cluster->node.text, NODE_ID_LENGTH) != 0)
        leases_note_session(cluster, token);
}

void leases_locate_session(struct cluster *cluster, const char *token, redis_answer *answer,
                           uint64_t tag)
{
    redis_send(cluster->commands, answer, tag, "EVAL %s 1 " PREFIX "session:%s %b", locate_script,
               cluster->runner.digest(token).text, token, (size_t)NODE_ID_LENGTH);
}
