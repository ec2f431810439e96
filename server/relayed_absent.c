#include "server/relayed.h"

struct relayed_players relayed_list(const struct net *net)
{
    (void)net;
    return (struct relayed_players){0};
}
