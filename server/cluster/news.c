#include "server/cluster/news.h"

#include <stdlib.h>

#include "protocol/json/json.h"

enum news_kind {
    NEWS_SOLVE,
    NEWS_RACE,
    NEWS_ASKING,
};

static struct buffer begin(const struct cluster *cluster, enum news_kind kind)
{
    struct buffer news = {0};
    wire_add_text(&news, cluster->node.text);
    wire_add_number(&news, kind);
    return news;
}

static void publish(struct cluster *cluster, struct buffer *news)
{
    if (cluster->is_connected)
        redis_send(cluster->commands, NULL, 0, "PUBLISH %s %b",
                   cluster_channel(cluster, NEWS_CHANNEL).text, news->bytes, news->length);
    buffer_free(news);
}

void news_tell_solve(void *context, const struct response *solved, bool is_told)
{
    struct cluster *cluster = context;
    if (!is_told) {
        cluster->untold_solves++;
        return;
    }
    struct response counted = *solved;
    counted.as.solved.skipped = cluster->untold_solves;
    cluster->untold_solves = 0;

    struct buffer news = begin(cluster, NEWS_SOLVE);
    json_encode_response(&counted, &news);
    publish(cluster, &news);
}

void news_tell_race(void *context, const struct board *start, int64_t age_ms, int64_t left_ms)
{
    struct buffer news = begin(context, NEWS_RACE);
    wire_add_number(&news, (uint64_t)age_ms);
    wire_add_number(&news, (uint64_t)left_ms);
    wire_add_board(&news, start);
    publish(context, &news);
}

void news_ask_for_races(struct cluster *cluster)
{
    hub_forget_races_elsewhere(cluster->hub);
    struct buffer news = begin(cluster, NEWS_ASKING);
    publish(cluster, &news);
    hub_repeat_races(cluster->hub, clock_now());
}

static void read_solve(struct cluster *cluster, const struct reader *news)
{
    struct response solved;
    struct problem ignored;
    if (json_decode_response(news->bytes, news->length, &cluster->arena, &solved, &ignored) &&
        solved.type == RESPONSE_SOLVED)
        hub_hear_solve(cluster->hub, &solved, clock_now());
    arena_reset(&cluster->arena);
}

static void read_race(struct cluster *cluster, struct reader *news)
{
    int64_t age_ms = (int64_t)wire_number(news, NUMBER_MAX);
    int64_t left_ms = (int64_t)wire_number(news, LIMIT_MAX_MS);
    struct board *start = wire_board(news);
    if (start && !news->is_broken)
        hub_hear_race(cluster->hub, start, age_ms, left_ms, clock_now());
    free(start);
}

void news_read(struct cluster *cluster, struct reader *news)
{
    char sender[NODE_ID_LENGTH + 1];
    wire_text(news, sender, sizeof sender);
    enum news_kind kind = (enum news_kind)wire_number(news, NEWS_ASKING);
    if (news->is_broken || strcmp(sender, cluster->node.text) == 0)
        return;
    if (kind == NEWS_SOLVE)
        read_solve(cluster, news);
    else if (kind == NEWS_RACE)
        read_race(cluster, news);
    else
        hub_repeat_races(cluster->hub, clock_now());
}
