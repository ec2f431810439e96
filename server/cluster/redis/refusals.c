#include "server/cluster/redis/refusals.h"

#include <assert.h>
#include <string.h>

#include "server/os/log.h"

enum {
    QUIET_MS = 60 * 1000
};

#define CURE_RIGHTS \
    "give its user the rule \"~slidepuzzle:* &slidepuzzle:* +@all -@dangerous +info\""
#define CURE_NO_PASSWORD \
    "it has no password, so take ours out of the URL and SLIDEPUZZLE_REDIS_PASSWORD"
#define CURE_ONE_SERVER "Redis Cluster is not supported, so use a single Redis server"

struct refusal {
    const char *sign; // part of Redis's text, since an error in a script comes wrapped in another
    const char *name;
    const char *cure;
};

// The first row that fits is used, and the last fits anything.
static const struct refusal refusals[] = {
    {"unknown command", "unknown command",
     "use Redis 6.2 or later, or Valkey, with no command renamed"},
    {"OOM ", "OOM",
     "it is at maxmemory. Rooms go on, and results wait on this node while the stream is trimmed. "
     "If this lasts, raise maxmemory or remove other data"},
    {"NOPERM ", "NOPERM", CURE_RIGHTS},
    {"user executing the script", "NOPERM", CURE_RIGHTS},
    {"ACL failure", "NOPERM", CURE_RIGHTS},
    {"without any password configured", "needless password", CURE_NO_PASSWORD},
    {"WRONGPASS ", "WRONGPASS",
     "check the user and the password, in the URL or in SLIDEPUZZLE_REDIS_PASSWORD"},
    {"NOAUTH ", "NOAUTH", "it needs a password, so set SLIDEPUZZLE_REDIS_PASSWORD"},
    {"DENIED ", "DENIED", "it is in protected mode, so give it a password"},
    {"READONLY ", "READONLY", "it is a replica, so point --redis at the primary"},
    {"MASTERDOWN ", "MASTERDOWN", "it is a replica, so point --redis at the primary"},
    {"NOREPLICAS ", "NOREPLICAS", "bring its replicas back, or lower min-replicas-to-write"},
    {"LOADING ", "LOADING", "it is reading its data from the disk, so wait"},
    {"MISCONF ", "MISCONF",
     "it cannot save to its disk. Mend that, or turn saving off, which the cluster does not need"},
    {"BUSY ", "BUSY", "another program's script is holding it up, which SCRIPT KILL ends"},
    {"max number of clients", "too many clients", "raise maxclients; each node needs two"},
    {"DB index is out of range", "no such database", "use a lower number at the end of the URL"},
    {"WRONGTYPE ", "WRONGTYPE",
     "another program writes keys that begin slidepuzzle:, so stop it "
     "and delete them"},
    {"cluster mode", "cluster mode", CURE_ONE_SERVER},
    {"CLUSTERDOWN ", "CLUSTERDOWN", CURE_ONE_SERVER},
    {"MOVED ", "MOVED", CURE_ONE_SERVER},
    {"", "another error", "INFO errorstats and INFO commandstats in Redis show which"},
};
static_assert(COUNT_OF(refusals) <= MAX_REFUSAL_KINDS, "struct refusal_log needs more room");

static size_t kind_of(const char *error)
{
    size_t kind = 0;
    while (!strstr(error, refusals[kind].sign))
        kind++;
    return kind;
}

const char *refusal_name(const char *error)
{
    return refusals[kind_of(error)].name;
}

void refusal_log(struct refusal_log *log, const char *error, int64_t now)
{
    size_t kind = kind_of(error);
    if (now < log->quiet_until[kind])
        return;
    log->quiet_until[kind] = now + QUIET_MS;
    log_line(LOG_WARNING, "Redis refuses a command (%s): %s", refusals[kind].name,
             refusals[kind].cure);
}
