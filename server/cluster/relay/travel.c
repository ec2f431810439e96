#include "server/cluster/relay/travel.h"

#include "server/game/hub_cluster.h"
#include "server/os/clock.h"

enum {
    MAX_TRAVEL_MS = 24 * 60 * 60 * 1000
};

struct snapshot travel_depart(const struct node *node, struct hub *hub, struct link *link)
{
    int64_t now = clock_now();
    struct snapshot snapshot = hub_depart(hub, link, now);
    snapshot.taken_shared_ms = shared_clock_earliest(&node->clock, now);
    return snapshot;
}

void travel_announce(const struct tokens *tokens, struct peer *peer, const char *token)
{
    peer_flush(peer);
    tokens_note_place(tokens, token, peer->address.text);
}

// The journey is timed from its earliest possible start to its latest possible end, so a doubt
// never shortens a solve. A node of the first release does not read Redis's clock, which leaves
// only the two calendars to go by.
static int64_t journey_ms(const struct node *node, const struct snapshot *snapshot, int64_t now)
{
    if (snapshot->taken_shared_ms && node->clock.is_known)
        return shared_clock_latest(&node->clock, now) - snapshot->taken_shared_ms;
    return now + clock_calendar_offset() - snapshot->taken_unix_ms;
}

void travel_arrive(const struct node *node, struct hub *hub, struct link *link,
                   struct snapshot *snapshot, int64_t received_at)
{
    int64_t now = clock_now();
    int64_t ms = journey_ms(node, snapshot, now);
    if (ms < now - received_at)
        ms = now - received_at;
    snapshot->travel_ms = ms < MAX_TRAVEL_MS ? ms : MAX_TRAVEL_MS;
    hub_arrive_from_node(hub, link, snapshot, now);
}
