#include "server/cluster/relay/stranded_players.h"

#include "server/net/messages.h"

enum {
    MAX_STRANDED_MS = 30 * 1000
};

bool stranded_close_if_resumed(struct forwarded_player *player)
{
    char token[TOKEN_MAX_LENGTH + 1];
    forwarded_read_token(player, token);
    bool is_resumed = hub_claim_token(player->players->net->hub, token, NULL);
    if (is_resumed)
        messages_goodbye(player->connection, BYE_RESUMED);
    return is_resumed;
}

static void give_up_room(struct forwarded_player *player)
{
    if (player->connection->phase != CONNECTION_OPEN || stranded_close_if_resumed(player))
        return;
    struct link *link = &player->connection->endpoint.link;
    struct response told = {.type = RESPONSE_ROOM,
                            .as.room.note =
                                "Your room is out of reach, and may have gone. Join it again."};
    messages_send(player->players->net, &link, 1, &told, DELIVERY_EVENT);
    forwarded_come_home(player);
}

// NULL if the reply is of no more use.
static struct forwarded_player *asker_of(const struct forwarded_players *players, uint64_t id,
                                         const redisReply *reply)
{
    struct forwarded_player *player = forwarded_find(players, id);
    return reply && player && player->place == SESSION_STRANDED ? player : NULL;
}

static void on_session_located(void *players, uint64_t id, const redisReply *reply)
{
    struct forwarded_player *player = asker_of(players, id, reply);
    if (!player)
        return;
    const char *address = redis_text(reply);
    player->was_sought = true;
    if (!address || !*address || node_is_named_by(player->players->peers->node, address)) {
        give_up_room(player);
        return;
    }
    if (strncmp(address, player->last_address.text, NODE_ID_LENGTH) != 0)
        forwarded_leave_copy_behind(player);
    forwarded_reattach(player, address);
}

void stranded_seek_session(struct forwarded_player *player)
{
    forwarded_strand(player);
    player->looks_up_at += HEARTBEAT_MS;
    if (player->was_sought) {
        give_up_room(player);
        return;
    }
    char token[TOKEN_MAX_LENGTH + 1];
    forwarded_read_token(player, token);
    tokens_locate(player->players->tokens, token,
                  (struct redis_waiter){on_session_located, player->players, player->id});
}

static void on_peer_looked_up(void *players, uint64_t id, const redisReply *reply)
{
    struct forwarded_player *player = asker_of(players, id, reply);
    if (player && redis_text(reply))
        forwarded_reattach(player, redis_text(reply));
    else if (player)
        stranded_seek_session(player);
}

void stranded_tend(struct forwarded_players *players)
{
    const struct node *node = players->peers->node;
    int64_t now = clock_now();
    struct forwarded_player *next = LIST_FIRST(&players->all);
    for (struct forwarded_player *player = next; player; player = next) {
        next = LIST_NEXT(player, in_all);
        if (player->place != SESSION_STRANDED || now < player->looks_up_at)
            continue;
        if (now - player->stranded_at > MAX_STRANDED_MS) {
            give_up_room(player);
        } else if (node->phase == NODE_UP) {
            player->looks_up_at = now + HEARTBEAT_MS;
            node_look_up(node, &player->last_address,
                         (struct redis_waiter){on_peer_looked_up, players, player->id});
        }
    }
}
