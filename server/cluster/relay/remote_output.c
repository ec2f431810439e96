#include "server/cluster/relay/remote_output.h"

#include "protocol/line.h"
#include "server/cluster/relay/remote_players.h"

// Adds the id of each remote player who reads this format to their peer's audience.
static bool gather_audiences(struct link *const *links, size_t count, bool is_text)
{
    bool has_any = false;
    for (size_t i = 0; i < count; i++) {
        struct remote_player *player = links[i]->is_remote ? remote_player_of(links[i]) : NULL;
        if (player && links[i]->text_mode == is_text && !player->is_deaf) {
            varint_add(&player->peer->audience, player->id);
            has_any = true;
        }
    }
    return has_any;
}

static void post_to_audiences(struct peers *peers, const struct response *response,
                              enum delivery delivery, bool is_text)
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
            peer_post(peer, FRAME_SEND, 0, &body);
        }
        peer->audience.length = 0;
    }
    buffer_free(&encoded);
    buffer_free(&body);
}

void remote_output_send(struct peers *peers, struct link *const *links, size_t count,
                        const struct response *response, enum delivery delivery)
{
    if (gather_audiences(links, count, false))
        post_to_audiences(peers, response, delivery, false);
    if (gather_audiences(links, count, true))
        post_to_audiences(peers, response, delivery, true);
}

static void host_send(void *context, struct link *const *links, size_t count,
                      const struct response *response, enum delivery delivery)
{
    struct remote_output *output = context;
    if (count > output->local_capacity) {
        output->local_capacity = 2 * count;
        output->local_links = memory_resize(output->local_links, 2 * count * sizeof(struct link *));
    }
    size_t local = 0;
    for (size_t i = 0; i < count; i++) {
        if (links[i]->is_remote)
            remote_mark_for_review(remote_player_of(links[i]));
        else
            output->local_links[local++] = links[i];
    }
    if (local > 0)
        output->local.send(output->local.context, output->local_links, local, response, delivery);
    if (local < count)
        remote_output_send(output->peers, links, count, response, delivery);
}

static void host_wake(void *context, struct link *link)
{
    const struct remote_output *output = context;
    if (link->is_remote)
        remote_mark_for_review(remote_player_of(link));
    else
        output->local.wake(output->local.context, link);
}

static void host_close(void *context, struct link *link)
{
    const struct remote_output *output = context;
    if (link->is_remote)
        remote_mark_for_review(remote_player_of(link));
    else
        output->local.close(output->local.context, link);
}

static void host_random(void *context, void *bytes, size_t length)
{
    const struct remote_output *output = context;
    output->local.random(output->local.context, bytes, length);
}

struct hub_host remote_output_host(struct remote_output *output)
{
    return (struct hub_host){.context = output,
                             .send = host_send,
                             .wake = host_wake,
                             .close = host_close,
                             .random = host_random};
}
