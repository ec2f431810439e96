#include "server/cluster/replication/broadcast.h"

#include <stdlib.h>

#include "protocol/json/json.h"
#include "server/game/hub_cluster.h"
#include "server/os/clock.h"
#include "server/store/wire.h"

// A message is its sender's id, one of these, and then what the comment says.
enum broadcast_kind {
    BROADCAST_SOLVE,         // a `solved` event, in JSON
    BROADCAST_RACE,          // milliseconds since GO and left, the start board, and its number
    BROADCAST_ASK_FOR_RACES, // nothing
    BROADCAST_SESSION,       // its token, and whether it is in use; the first release ignores this
};

static struct buffer begin(const struct node *node, enum broadcast_kind kind)
{
    struct buffer message = {0};
    wire_add_text(&message, node->id.text);
    varint_add(&message, kind);
    return message;
}

static void publish_and_free(const struct node *node, struct buffer *message)
{
    if (node->is_connected)
        node_publish(node, BROADCAST_CHANNEL, message);
    buffer_free(message);
}

void broadcast_solve(struct broadcast *broadcast, const struct response *solved, bool is_told)
{
    if (!is_told) {
        broadcast->untold_solves++;
        return;
    }
    struct response counted = *solved;
    counted.as.solved.skipped = broadcast->untold_solves;
    broadcast->untold_solves = 0;

    struct buffer message = begin(broadcast->node, BROADCAST_SOLVE);
    json_encode_response(&counted, &message);
    publish_and_free(broadcast->node, &message);
}

void broadcast_race(const struct broadcast *broadcast, const struct race_news *news)
{
    struct buffer message = begin(broadcast->node, BROADCAST_RACE);
    varint_add(&message, (uint64_t)news->age_ms);
    varint_add(&message, (uint64_t)news->left_ms);
    wire_add_board(&message, news->start);
    varint_add(&message, news->number);
    publish_and_free(broadcast->node, &message);
}

void broadcast_ask_for_races(const struct broadcast *broadcast)
{
    hub_doubt_races_elsewhere(broadcast->hub, clock_now());
    struct buffer message = begin(broadcast->node, BROADCAST_ASK_FOR_RACES);
    publish_and_free(broadcast->node, &message);
    hub_repeat_races(broadcast->hub, clock_now());
}

void broadcast_session(const struct node *node, const char *token, bool is_in_use)
{
    struct buffer message = begin(node, BROADCAST_SESSION);
    wire_add_text(&message, token);
    varint_add(&message, is_in_use);
    publish_and_free(node, &message);
}

static void receive_solve(struct hub *hub, const struct varint_reader *json)
{
    struct arena arena = {0};
    struct response solved;
    struct problem ignored;
    if (json_decode_response(json->bytes, json->length, &arena, &solved, &ignored) &&
        solved.type == RESPONSE_SOLVED)
        hub_hear_solve(hub, &solved, clock_now());
    arena_free(&arena);
}

// A node of the first release sends no number.
static void receive_race(struct hub *hub, const char *sender, struct varint_reader *message)
{
    int64_t age_ms = (int64_t)varint_read(message, NUMBER_MAX);
    int64_t left_ms = (int64_t)varint_read(message, LIMIT_MAX_MS);
    struct board *start = wire_read_board(message);
    uint64_t number = varint_has_more(message) ? varint_read(message, UINT64_MAX) : 0;
    if (start)
        hub_hear_race(hub, sender, &(struct race_news){number, start, age_ms, left_ms},
                      clock_now());
    free(start);
}

static void receive_session(const struct broadcast *broadcast, struct varint_reader *message)
{
    char token[TOKEN_MAX_LENGTH + 1];
    wire_read_text(message, token, sizeof token);
    bool is_in_use_there = varint_read(message, true);
    struct link *link = NULL;
    if (message->is_broken || !hub_claim_token(broadcast->hub, token, &link))
        return;
    if (is_in_use_there && !link)
        hub_end_session(broadcast->hub, token, clock_now());
    else
        tokens_note_arrival(broadcast->tokens, token);
}

bool broadcast_receive(const struct broadcast *broadcast, struct varint_reader *message)
{
    char sender[NODE_ID_LENGTH + 1];
    wire_read_text(message, sender, sizeof sender);
    enum broadcast_kind kind = (enum broadcast_kind)varint_read(message, BROADCAST_SESSION);
    if (message->is_broken || node_is_named_by(broadcast->node, sender))
        return false;
    if (kind == BROADCAST_SOLVE)
        receive_solve(broadcast->hub, message);
    else if (kind == BROADCAST_RACE)
        receive_race(broadcast->hub, sender, message);
    else if (kind == BROADCAST_ASK_FOR_RACES)
        hub_repeat_races(broadcast->hub, clock_now());
    else
        receive_session(broadcast, message);
    return kind == BROADCAST_ASK_FOR_RACES;
}
