#include "server/cluster/stays.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/short_text.h"
#include "protocol/line.h"
#include "protocol/messages/label.h"
#include "server/cluster/leases.h"

struct stay {
    struct link link;
    struct peer *peer;
    uint64_t id;
    struct index_entry by_id;
    LIST_ENTRY(stay) in_peer;
    TAILQ_ENTRY(stay) in_touched;
    bool is_touched;
    bool is_silent;
    bool owes_done;
    bool owes_update; // it has just come, or may be someone else now
    bool is_recalled;
};

static struct stay *stay_of(struct link *link)
{
    return CONTAINER_OF(link, struct stay, link);
}

static void set_touched(struct cluster *cluster, struct stay *stay, bool is_touched)
{
    if (is_touched && !stay->is_touched)
        TAILQ_INSERT_TAIL(&cluster->touched_stays, stay, in_touched);
    else if (!is_touched && stay->is_touched)
        TAILQ_REMOVE(&cluster->touched_stays, stay, in_touched);
    stay->is_touched = is_touched;
}

// One frame a node, whoever there hears it.
static void send_in_format(struct cluster *cluster, struct link *const *links, size_t count,
                           const struct response *response, enum delivery delivery, bool is_text)
{
    bool has_audience = false;
    for (size_t i = 0; i < count; i++) {
        if (links[i]->is_remote && links[i]->text_mode == is_text &&
            !stay_of(links[i])->is_silent) {
            wire_add_number(&stay_of(links[i])->peer->audience, stay_of(links[i])->id);
            has_audience = true;
        }
    }
    if (!has_audience)
        return;

    struct buffer encoded = {0};
    struct buffer body = {0};
    line_encode(response, is_text, &encoded);
    struct peer *peer = NULL;
    LIST_FOREACH (peer, &cluster->peers, in_cluster) {
        if (peer->audience.length > 0 && encoded.length > 0) {
            body.length = 0;
            wire_add_number(&body, delivery);
            wire_add_number(&body, is_text);
            wire_add_bytes(&body, encoded.bytes, encoded.length);
            buffer_add(&body, peer->audience.bytes, peer->audience.length);
            peer_post(cluster, peer, FRAME_SEND, 0, &body);
        }
        peer->audience.length = 0;
    }
    buffer_free(&encoded);
    buffer_free(&body);
}

static void host_send(void *context, struct link *const *links, size_t count,
                      const struct response *response, enum delivery delivery)
{
    struct cluster *cluster = context;
    if (count > cluster->links_capacity) {
        cluster->links_capacity = 2 * count;
        cluster->links = memory_resize(cluster->links, 2 * count * sizeof(struct link *));
    }
    size_t local = 0;
    for (size_t i = 0; i < count; i++) {
        if (links[i]->is_remote)
            set_touched(cluster, stay_of(links[i]), true);
        else
            cluster->links[local++] = links[i];
    }
    if (local > 0)
        cluster->local_host.send(cluster->local_host.context, cluster->links, local, response,
                                 delivery);
    if (local < count) {
        send_in_format(cluster, links, count, response, delivery, false);
        send_in_format(cluster, links, count, response, delivery, true);
    }
}

static void host_wake(void *context, struct link *link)
{
    struct cluster *cluster = context;
    if (link->is_remote)
        set_touched(cluster, stay_of(link), true);
    else
        cluster->local_host.wake(cluster->local_host.context, link);
}

static void host_close(void *context, struct link *link)
{
    struct cluster *cluster = context;
    if (link->is_remote)
        set_touched(cluster, stay_of(link), true);
    else
        cluster->local_host.close(cluster->local_host.context, link);
}

static void host_random(void *context, void *bytes, size_t length)
{
    struct cluster *cluster = context;
    cluster->local_host.random(cluster->local_host.context, bytes, length);
}

struct hub_host stays_host(struct cluster *cluster)
{
    return (struct hub_host){.context = cluster,
                             .send = host_send,
                             .wake = host_wake,
                             .close = host_close,
                             .random = host_random};
}

static struct short_text key_of(const struct peer *peer, uint64_t id)
{
    return short_text("%" PRIx64 " %" PRIx64, id, peer->serial);
}

static struct stay *begin(struct cluster *cluster, struct peer *peer, uint64_t id)
{
    struct stay *stay = memory_zeroed(sizeof *stay);
    *stay = (struct stay){.link.is_remote = true, .peer = peer, .id = id, .owes_update = true};
    index_add(&cluster->stays_by_id, &stay->by_id, key_of(peer, id).text);
    LIST_INSERT_HEAD(&peer->stays, stay, in_peer);
    set_touched(cluster, stay, true);
    cluster->stay_count++;
    return stay;
}

static void end(struct cluster *cluster, struct stay *stay)
{
    hub_disconnect(cluster->hub, &stay->link, clock_now());
    set_touched(cluster, stay, false);
    index_remove(&cluster->stays_by_id, &stay->by_id);
    LIST_REMOVE(stay, in_peer);
    cluster->stay_count--;
    free(stay);
}

void stays_drop_all(struct cluster *cluster, struct peer *peer)
{
    struct stay *next = LIST_FIRST(&peer->stays);
    for (struct stay *stay = next; stay; stay = next) {
        next = LIST_NEXT(stay, in_peer);
        peer_post(cluster, peer, FRAME_UNKNOWN, stay->id, NULL);
        end(cluster, stay);
    }
}

static bool has_space(const struct cluster *cluster)
{
    return cluster->stay_count < cluster->net->players.limits.connections;
}

// A traveller that is not taken is handed straight back.
static void take_arrival(struct cluster *cluster, struct peer *peer, uint64_t id,
                         struct reader *body)
{
    bool is_text = wire_number(body, true);
    const struct buffer as_sent = {(char *)body->bytes, body->length};
    struct traveller traveller = wire_traveller(body);
    if (body->is_broken || !has_space(cluster)) {
        peer_post(cluster, peer, FRAME_HOME, id, &as_sent);
    } else {
        struct stay *stay = begin(cluster, peer, id);
        stay->link.text_mode = is_text;
        hub_arrive(cluster->hub, &stay->link, &traveller, clock_now());
    }
    result_free(&traveller.so_far);
}

static bool is_from_node(struct link *link, const struct peer *peer)
{
    return link->is_remote &&
           strncmp(stay_of(link)->peer->address.text, peer->address.text, NODE_ID_LENGTH) == 0;
}

static void take_reattachment(struct cluster *cluster, struct peer *peer, uint64_t id,
                              struct reader *body)
{
    char token[TOKEN_MAX_LENGTH + 1];
    bool is_text = wire_number(body, true);
    wire_text(body, token, sizeof token);
    hub_tick(cluster->hub, clock_now());
    struct link *present = NULL;
    if (!has_space(cluster) || !hub_claim_token(cluster->hub, token, &present)) {
        peer_post(cluster, peer, FRAME_LOST, id, NULL);
        return;
    }
    struct stay *stay = begin(cluster, peer, id);
    stay->link.text_mode = is_text;
    if (present && !is_from_node(present, peer)) {
        // The player has come back by another way meanwhile, so this socket is the old one.
        struct response bye = response_bye(BYE_RESUMED);
        host_send(cluster, &(struct link *){&stay->link}, 1, &bye, DELIVERY_EVENT);
        return;
    }
    stay->is_silent = true; // they have had their welcome
    hub_connect(cluster->hub, &stay->link, clock_now());
    stay->is_silent = false;
    hub_request(cluster->hub, &stay->link,
                &(struct request){.type = REQUEST_RESUME, .as.resume.token = token}, clock_now());
}

// The sender looked the room up a moment ago. The fencing number shows whether that still holds.
static bool is_fenced_off(const struct cluster *cluster, const struct request *request,
                          uint64_t fence)
{
    if (request->type != REQUEST_JOIN || !request->as.join.room)
        return false;
    char *key = label_key(request->as.join.room);
    bool is_ours = fence && leases_own(cluster, key, fence);
    free(key);
    return !is_ours;
}

static void take_line(struct cluster *cluster, struct stay *stay, struct reader *body)
{
    uint64_t fence = wire_number(body, UINT64_MAX);
    enum line_kind kind = line_classify(&body->bytes, &body->length);
    struct request request;
    struct problem problem;
    stay->owes_done = true;
    hub_set_calendar(cluster->hub, clock_calendar_offset());

    if (kind == LINE_BLANK) {
        hub_blank_line(cluster->hub, &stay->link, clock_now());
    } else if (!line_decode(kind, body->bytes, body->length, &cluster->arena, &request, &problem) ||
               is_fenced_off(cluster, &request, fence)) {
        stay->owes_done = false;
        peer_post(cluster, stay->peer, FRAME_REROUTE, stay->id, NULL);
    } else {
        stay->link.text_mode = kind == LINE_TEXT;
        stay->owes_update |= request.type == REQUEST_HELLO || request.type == REQUEST_RESUME;
        cluster->net->counters.requests[request.type]++;
        hub_request(cluster->hub, &stay->link, &request, clock_now());
    }
    arena_reset(&cluster->arena);
}

void stays_take_frame(struct cluster *cluster, struct peer *peer, enum frame frame, uint64_t id,
                      struct reader *body)
{
    struct index_entry *entry = index_find(&cluster->stays_by_id, key_of(peer, id).text);
    struct stay *stay = entry ? CONTAINER_OF(entry, struct stay, by_id) : NULL;
    if (!stay) {
        if (frame == FRAME_ARRIVE)
            take_arrival(cluster, peer, id, body);
        else if (frame == FRAME_REATTACH)
            take_reattachment(cluster, peer, id, body);
        else if (frame != FRAME_DROP)
            peer_post(cluster, peer, FRAME_UNKNOWN, id, NULL);
        return;
    }
    set_touched(cluster, stay, true);
    if (frame == FRAME_DROP)
        end(cluster, stay);
    else if (frame == FRAME_RECALL)
        stay->is_recalled = true;
    else if (frame == FRAME_LINE && stay->link.session && !(stay->link.holds & HOLD_FOR_REPLY))
        take_line(cluster, stay, body);
}

static void post_traveller(struct cluster *cluster, const struct stay *stay, enum frame frame,
                           struct traveller traveller)
{
    cluster->scratch.length = 0;
    wire_add_traveller(&cluster->scratch, &traveller);
    peer_post(cluster, stay->peer, frame, stay->id, &cluster->scratch);
    if (frame == FRAME_UPDATE)
        leases_note_session(cluster, traveller.token);
    result_free(&traveller.so_far);
}

bool stays_review(struct cluster *cluster)
{
    struct stay *stay = TAILQ_FIRST(&cluster->touched_stays);
    if (!stay)
        return false;
    set_touched(cluster, stay, false);
    struct link *link = &stay->link;
    if (!link->session) {
        peer_post(cluster, stay->peer, FRAME_CLOSE, stay->id, NULL);
        end(cluster, stay);
        return true;
    }
    if (link->holds)
        return true;

    if (stay->owes_done)
        peer_post(cluster, stay->peer, FRAME_DONE, stay->id, NULL);
    stay->owes_done = false;
    if ((stay->is_recalled || !hub_is_awaited(link)) && !hub_awaits_store(cluster->hub, link)) {
        post_traveller(cluster, stay, FRAME_HOME, hub_depart(cluster->hub, link, clock_now()));
        end(cluster, stay);
    } else if (stay->owes_update) {
        stay->owes_update = false;
        post_traveller(cluster, stay, FRAME_UPDATE, hub_describe(cluster->hub, link));
    }
    return true;
}
