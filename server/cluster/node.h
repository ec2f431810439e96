// What the files of the cluster share. Nothing outside this folder includes it.
#pragma once

#include "server/cluster/cluster.h"
#include "server/cluster/node_id.h"
#include "server/cluster/redis.h"
#include "server/game/neighbours.h"

// Every key starts with this. The number is the version of what nodes say to each other.
#define PREFIX "slidepuzzle:1:"

enum {
    BEAT_MS = 1000,
    LEASE_MS = 4000,
};

// A node's id, a colon, and an epoch that is new with each connection to Redis. Messages may have
// been lost between two epochs, and none within one.
struct address {
    char text[2 * NODE_ID_LENGTH + 2];
};

enum cluster_phase {
    CLUSTER_DOWN,
    CLUSTER_SETTLING, // requests that need Redis wait a moment, and are not refused
    CLUSTER_UP,
};

struct cluster {
    struct net *net;
    struct hub *hub;
    struct store *store;
    struct store_runner runner;
    struct hub_host local_host; // for links whose sockets are here
    struct request_router router;
    struct node_id node;
    struct address address;

    struct redis_url url;
    struct redis *commands; // these two are NULL between attempts
    struct redis *inbox;
    enum cluster_phase phase;
    bool is_connected;
    bool is_in_doubt; // it has been paused for so long that its leases may have gone
    bool has_been_up;
    bool has_complained;
    bool is_stopping;
    int64_t heard_at;
    int64_t ticked_at;
    int64_t beat_at;
    int64_t due_at; // of the next attempt, or of the end of settling
    uv_timer_t timer;

    LIST_HEAD(, peer) peers;
    LIST_HEAD(, lease) leases;
    struct index leases_by_room;
    LIST_HEAD(, relay) relays;
    TAILQ_HEAD(, relay) due_relays;
    struct index relays_by_id;
    TAILQ_HEAD(, stay) touched_stays;
    struct index stays_by_id;
    int stay_count;
    uint64_t last_id; // given to a relay
    int64_t untold_solves;
    struct ledger *ledger;

    struct arena arena;
    struct buffer scratch;
    struct link **links; // scratch too
    size_t links_capacity;
};

// Notices that this process has been stopped for a while, before it acts on what it knew.
void cluster_check_pause(struct cluster *cluster);

// Channels know nothing of Redis's databases, so their names carry the number.
struct channel {
    char text[64];
};
struct channel cluster_channel(const struct cluster *cluster, const char *name);
