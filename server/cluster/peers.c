#include "server/cluster/peers.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/cluster/relays.h"
#include "server/cluster/stays.h"

// Redis cuts a subscriber off at 32 MB, so no one letter may come near that.
enum {
    LETTER_ENOUGH_BYTES = 256 * 1024
};

struct peer *peers_find(struct cluster *cluster, const char *address)
{
    struct peer *peer = NULL;
    LIST_FOREACH (peer, &cluster->peers, in_cluster)
        if (strcmp(peer->address.text, address) == 0)
            return peer;

    peer = memory_zeroed(sizeof *peer);
    snprintf(peer->address.text, sizeof peer->address.text, "%s", address);
    peer->serial = ++cluster->last_id;
    LIST_INSERT_HEAD(&cluster->peers, peer, in_cluster);
    return peer;
}

static void send_letter(struct cluster *cluster, struct peer *peer)
{
    if (peer->letter.length > 0)
        redis_send(cluster->commands, NULL, 0, "PUBLISH %s %b",
                   cluster_channel(cluster, peer->address.text).text, peer->letter.bytes,
                   peer->letter.length);
    peer->letter.length = 0;
}

void peer_post(struct cluster *cluster, struct peer *peer, enum frame frame, uint64_t id,
               const struct buffer *body)
{
    // A line stays in one letter with the arrival before it, or its session would be sent home.
    if (peer->letter.length > LETTER_ENOUGH_BYTES && frame != FRAME_LINE)
        send_letter(cluster, peer);
    if (peer->letter.length == 0)
        wire_add_text(&peer->letter, cluster->address.text);
    wire_add_number(&peer->letter, frame);
    wire_add_number(&peer->letter, id);
    wire_add_bytes(&peer->letter, body ? body->bytes : NULL, body ? body->length : 0);
}

void peers_flush(struct cluster *cluster)
{
    struct peer *peer = NULL;
    LIST_FOREACH (peer, &cluster->peers, in_cluster)
        send_letter(cluster, peer);
}

void peers_read_letter(struct cluster *cluster, struct reader *letter)
{
    struct address sender;
    wire_text(letter, sender.text, sizeof sender.text);
    if (letter->is_broken)
        return;
    struct peer *peer = peers_find(cluster, sender.text);
    while (letter->length > 0) {
        enum frame frame = (enum frame)wire_number(letter, FRAME_COUNT - 1);
        uint64_t id = wire_number(letter, UINT64_MAX);
        struct reader body = wire_bytes(letter);
        if (letter->is_broken)
            return;
        if (frame < FRAME_SEND)
            stays_take_frame(cluster, peer, frame, id, &body);
        else
            relays_take_frame(cluster, peer, frame, id, &body);
    }
}

static void forget(struct cluster *cluster, struct peer *peer)
{
    relays_strand_all(cluster, peer);
    stays_drop_all(cluster, peer);
    send_letter(cluster, peer); // in case it is still there
    LIST_REMOVE(peer, in_cluster);
    buffer_free(&peer->letter);
    buffer_free(&peer->audience);
    free(peer);
}

static void on_checked(void *context, uint64_t serial, const redisReply *reply)
{
    struct cluster *cluster = context;
    struct peer *peer = LIST_FIRST(&cluster->peers);
    while (peer && peer->serial != serial)
        peer = LIST_NEXT(peer, in_cluster);
    if (!peer || !reply)
        return;

    bool has_moved = !redis_text(reply) || strcmp(redis_text(reply), peer->address.text) != 0;
    bool is_idle =
        LIST_EMPTY(&peer->relays) && LIST_EMPTY(&peer->stays) && peer->letter.length == 0;
    if (has_moved && !is_idle)
        log_line(LOG_WARNING, "node %.*s has gone, or has lost Redis for a moment", NODE_ID_LENGTH,
                 peer->address.text);
    if (has_moved || is_idle)
        forget(cluster, peer);
}

void peers_check(struct cluster *cluster)
{
    struct peer *peer = NULL;
    LIST_FOREACH (peer, &cluster->peers, in_cluster)
        redis_send(cluster->commands, on_checked, peer->serial, "GET " PREFIX "node:%b",
                   peer->address.text, strnlen(peer->address.text, NODE_ID_LENGTH));
}

void peers_forget_all(struct cluster *cluster)
{
    struct peer *next = LIST_FIRST(&cluster->peers);
    for (struct peer *peer = next; peer; peer = next) {
        next = LIST_NEXT(peer, in_cluster);
        forget(cluster, peer);
    }
}
