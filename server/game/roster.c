#include "server/game/roster.h"

#include "server/game/race.h"
#include "server/game/session.h"

// Every member gets the list at every change, so a full one would cost the cube of the crowd.
enum {
    MAX_LISTED_WATCHERS = 50,
    BURST_MS = 2000
};

struct roster {
    struct response response;
    // The host and the reader are listed wherever they stand.
    struct room_player players[ROOM_MAX_RACERS + MAX_LISTED_WATCHERS + 2];
};

static struct room_player describe_player(const struct session *member)
{
    const struct seat *seat = &member->seat;
    bool is_late = seat->room->phase != PHASE_WAITING && !seat->entrant;
    return (struct room_player){
        .player = member->name,
        .ready = seat->is_ready,
        .watch = seat->is_watcher || is_late,
        .bot = member->bot != NULL,
        .connected = session_is_present(member),
        .wins = seat->wins,
        .ghost = member == seat->room->ghost,
        .status = seat->entrant && seat->room->phase == PHASE_RACING
                      ? racer_status_words[seat->entrant->status]
                      : NULL,
    };
}

static void describe(struct roster *roster, const struct room *room, const struct session *reader)
{
    roster->response = (struct response){.type = RESPONSE_ROOM};
    if (!room)
        return;

    const struct session *host = room_host(room);
    const struct session *member = NULL;
    size_t count = 0;
    int watchers = 0;
    TAILQ_FOREACH (member, &room->members, seat.in_room)
        if (!member->seat.is_watcher || ++watchers <= MAX_LISTED_WATCHERS || member == host ||
            member == reader)
            roster->players[count++] = describe_player(member);

    const struct deal *deal = room_next_deal(room);
    roster->response.as.room = (struct room_response){
        .room = room->name,
        .host = host->name,
        .phase = phase_words[room->phase],
        .rows = deal->rows,
        .cols = deal->cols,
        .shuffle = deal->shuffle,
        .chosen_seed = {true, room_has_chosen_board(room)},
        .countdown_ms = {true, room->setup.countdown_ms},
        .limit_ms = room_limit_ms(room),
        .players = {roster->players, count},
        .unlisted = room->racers + room->watchers - (int64_t)count,
    };
}

bool roster_reply(const struct call *call, bool with_token)
{
    struct roster roster;
    describe(&roster, call->session->seat.room, call->session);
    roster.response.as.room.token = with_token ? session_token(call->session) : NULL;
    return send_reply(call, roster.response);
}

void roster_send(struct hub *hub, const struct session *session, const char *note)
{
    struct roster roster;
    describe(&roster, session->seat.room, session);
    roster.response.as.room.note = note;
    send_event(hub, session, roster.response);
}

static void broadcast(struct hub *hub, struct room *room, const char *note,
                      const struct session *except)
{
    struct roster roster;
    describe(&roster, room, NULL);
    roster.response.as.room.note = note;
    if (note)
        room_broadcast(hub, room, &roster.response, except);
    else
        room_broadcast_to_programs(hub, room, &roster.response, DELIVERY_EVENT);
}

static void on_roster_due(struct alarm *alarm, void *hub)
{
    struct room *room = CONTAINER_OF(alarm, struct room, roster_alarm);
    broadcast(
        hub, room,
        short_text("The room has %d to race and %d to watch.", room->racers, room->watchers).text,
        NULL);
}

void roster_publish(struct hub *hub, struct room *room, const char *note,
                    const struct session *except)
{
    int64_t interval_ms = 20 + 5 * (room->racers + room->watchers);
    if (interval_ms > BURST_MS)
        interval_ms = BURST_MS;

    if (alarm_is_set(&room->roster_alarm))
        return;
    if (rate_take(&room->roster_rate, (struct rate_limit){BURST_MS / interval_ms, interval_ms},
                  hub->now))
        broadcast(hub, room, note, except);
    else
        alarm_set(&hub->alarms, &room->roster_alarm, hub->now + interval_ms, on_roster_due, hub);
}

void roster_publish_now(struct hub *hub, struct room *room)
{
    alarm_cancel(&hub->alarms, &room->roster_alarm);
    broadcast(hub, room, NULL, NULL);
}
