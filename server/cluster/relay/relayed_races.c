#include "server/cluster/relay/relayed_races.h"

#include "server/store/wire.h"

void relayed_races_take_seat(struct forwarded_player *player, struct varint_reader *body)
{
    struct seat_news seat = {0};
    wire_read_text(body, seat.room, sizeof seat.room);
    seat.is_watcher = varint_read(body, true);
    seat.race = varint_read(body, UINT64_MAX);
    if (body->is_broken)
        return;
    // Someone who comes back to their race during the drain is waited for too.
    bool is_newcomer = !player->seat.room[0];
    bool is_same_race = seat.race == player->seat.race || player->seat.race == SEAT_COUNTDOWN;
    player->holds_drain =
        seat.race != SEAT_NO_RACE && (is_newcomer || (player->holds_drain && is_same_race));
    player->seat = seat;
}

void relayed_races_drain(struct forwarded_players *players)
{
    struct forwarded_player *player = NULL;
    LIST_FOREACH (player, &players->all, in_all) {
        player->holds_drain = player->seat.race != SEAT_NO_RACE;
        if (player->place != SESSION_HOME)
            hub_tell_of_drain(players->net->hub, &player->connection->endpoint.link,
                              NOTICE_RELAYED);
    }
}

struct relayed_racers relayed_races_count(const struct forwarded_players *players)
{
    struct relayed_racers count = {0};
    const struct forwarded_player *player = NULL;
    LIST_FOREACH (player, &players->all, in_all) {
        count.in_all += player->holds_drain;
        count.in_reach += player->holds_drain && player->place == SESSION_AT_PEER;
    }
    return count;
}
