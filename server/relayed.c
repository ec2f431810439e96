#include "server/relayed.h"

#include <stdio.h>

#include "server/cluster/relay/forwarded_players.h"
#include "server/store/wire.h"

static bool is_relayed(const struct connection *connection)
{
    const struct forwarded_player *forwarded = connection->router_state;
    return forwarded && forwarded->place != SESSION_HOME;
}

static void describe(const struct connection *connection, struct relayed_player *player)
{
    const struct forwarded_player *forwarded = connection->router_state;
    const struct link *link = &connection->endpoint.link;
    struct varint_reader fallback = varint_reader_of(&forwarded->fallback);
    struct snapshot snapshot = wire_read_snapshot(&fallback);
    memcpy(player->handle, snapshot.handle, sizeof player->handle);
    memcpy(player->name, snapshot.name[0] ? snapshot.name : snapshot.handle, sizeof player->name);
    snprintf(player->room, sizeof player->room, "%s", forwarded->seat.room);
    player->player = snapshot.player;
    player->has_key = !snapshot.unclaimed_key[0];
    player->address = (struct link_address){link->address, link->address_label};
    snapshot_free(&snapshot);
}

struct relayed_players relayed_list(const struct net *net)
{
    struct relayed_players list = {0};
    size_t count = 0;
    const struct connection *connection = NULL;
    TAILQ_FOREACH (connection, &net->connections, in_net)
        count += is_relayed(connection);
    if (count == 0)
        return list;
    list.items = memory_zeroed(count * sizeof *list.items);
    TAILQ_FOREACH (connection, &net->connections, in_net)
        if (is_relayed(connection))
            describe(connection, &list.items[list.count++]);
    return list;
}
