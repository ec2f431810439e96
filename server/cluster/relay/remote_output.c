#include "server/cluster/relay/remote_output.h"

#include "protocol/line.h"
#include "server/cluster/relay/remote_players.h"

// Adds the id of each remote player who reads this format to their peer's audience.
static bool gather_audiences(struct link *const *links, size_t count, bool is_text)
{
    bool has_any = false;
    for (size_t i = 0; i < count; i++) {
        struct remote_player *player =
            endpoint_of(links[i])->is_remote ? remote_player_of(links[i]) : NULL;
        if (player && endpoint_of(links[i])->is_text == is_text && !player->is_deaf) {
            varint_add(&player->peer->audience, player->id);
            has_any = true;
        }
    }
    return has_any;
}

static void post_to_audiences(struct peers *peers, const struct response *response,
                              enum delivery delivery, bool is_text, uint64_t answered_id)
{
    struct buffer encoded = {0};
    struct buffer body = {0};
    line_encode(response, is_text, &encoded);
    struct peer *peer = NULL;
    LIST_FOREACH (peer, &peers->all, in_all) {
        if (peer->audience.length > 0 && encoded.length > 0) {
            body.length = 0;
            varint_add(&body, delivery);
            varint_add(&body, is_text);
            varint_add_counted(&body, encoded.bytes, encoded.length);
            buffer_add(&body, peer->audience.bytes, peer->audience.length);
            peer_post(peer, FRAME_SEND, answered_id, &body);
        }
        peer->audience.length = 0;
    }
    buffer_free(&encoded);
    buffer_free(&body);
}

void remote_output_send(struct peers *peers, struct link *const *links, size_t count,
                        const struct response *response, enum delivery delivery)
{
    // A reply has only one receiver.
    const struct remote_player *asker =
        delivery == DELIVERY_REPLY ? remote_player_of(links[0]) : NULL;
    uint64_t answered_id = asker && asker->owes_done ? asker->id : 0;
    if (gather_audiences(links, count, false))
        post_to_audiences(peers, response, delivery, false, answered_id);
    if (gather_audiences(links, count, true))
        post_to_audiences(peers, response, delivery, true, answered_id);
}

static void effect_send(void *context, struct link *const *links, size_t count,
                        const struct response *response, enum delivery delivery)
{
    struct remote_output *output = context;
    if (count > output->local_capacity) {
        output->local_capacity = 2 * count;
        output->local_links = memory_resize(output->local_links, 2 * count * sizeof(struct link *));
    }
    size_t local = 0;
    for (size_t i = 0; i < count; i++) {
        if (endpoint_of(links[i])->is_remote)
            remote_mark_for_review(remote_player_of(links[i]));
        else
            output->local_links[local++] = links[i];
    }
    if (local > 0)
        output->local.send(output->local.context, output->local_links, local, response, delivery);
    if (local == count)
        return;

    remote_output_send(output->peers, links, count, response, delivery);
    struct response board;
    for (size_t i = 0; i < count; i++) {
        struct endpoint *endpoint = endpoint_of(links[i]);
        if (endpoint->is_remote && endpoint_needs_board(endpoint, output->hub, response, &board))
            effect_send(output, &links[i], 1, &board, DELIVERY_EVENT);
    }
}

static void effect_wake(void *context, struct link *link)
{
    const struct remote_output *output = context;
    if (endpoint_of(link)->is_remote)
        remote_mark_for_review(remote_player_of(link));
    else
        output->local.wake(output->local.context, link);
}

static void effect_close(void *context, struct link *link)
{
    const struct remote_output *output = context;
    if (endpoint_of(link)->is_remote)
        remote_mark_for_review(remote_player_of(link));
    else
        output->local.close(output->local.context, link);
}

static void effect_random(void *context, void *bytes, size_t length)
{
    const struct remote_output *output = context;
    output->local.random(output->local.context, bytes, length);
}

struct effects remote_output_effects(struct remote_output *output)
{
    return (struct effects){.context = output,
                            .send = effect_send,
                            .wake = effect_wake,
                            .close = effect_close,
                            .random = effect_random};
}
