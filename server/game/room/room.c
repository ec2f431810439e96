#include "server/game/room/room.h"

#include <stdlib.h>

#include "common/ascii.h"
#include "protocol/messages/label.h"
#include "server/game/base/secret.h"
#include "server/game/base/send.h"

enum {
    ROOM_CODE_LENGTH = 12,
    DEFAULT_COUNTDOWN_MS = 3000,
};

static const struct rate_limit solve_limit = {.burst = 200, .interval_ms = 50};

struct room *room_find(const struct rooms *rooms, const char *name)
{
    char *key = label_key(name);
    struct index_entry *entry = index_find(&rooms->by_name, key);
    free(key);
    return entry ? CONTAINER_OF(entry, struct room, by_name) : NULL;
}

static void tell_observer(const struct room *room, bool is_open)
{
    const struct observer *observer = &room->runtime->observer;
    observer->room_changed(observer->context, room->by_name.key, is_open);
}

struct room *room_create(struct rooms *rooms, const char *name)
{
    char code[ROOM_CODE_LENGTH + 1];
    while (!name) {
        secret_code(rooms->runtime, code, ROOM_CODE_LENGTH);
        name = room_find(rooms, code) ? NULL : code;
    }

    struct room *room = memory_zeroed(sizeof *room);
    room->runtime = rooms->runtime;
    room->name = memory_copy_text(name);
    ascii_fold(room->name);
    char *key = label_key(name);
    index_add(&rooms->by_name, &room->by_name, key);
    free(key);

    rooms->count++;
    TAILQ_INIT(&room->seats);
    room->setup = (struct room_setup){
        .deal = {.rows = BOARD_DEFAULT_SIDE, .cols = BOARD_DEFAULT_SIDE},
        .countdown_ms = DEFAULT_COUNTDOWN_MS,
    };
    tell_observer(room, true);
    return room;
}

void room_destroy(struct rooms *rooms, struct room *room)
{
    alarm_cancel(&room->runtime->alarms, &room->roster_alarm);
    tell_observer(room, false);
    index_remove(&rooms->by_name, &room->by_name);
    rooms->count--;
    free(room->last_outcome);
    free(room->name);
    free(room);
}

static int *count_of_role(const struct seat *seat)
{
    return seat->is_watcher ? &seat->room->watchers : &seat->room->racers;
}

void room_add(struct room *room, struct session *session, bool as_watcher)
{
    struct seat *seat = session->seat = memory_zeroed(sizeof *seat);
    *seat = (struct seat){.room = room, .session = session, .is_watcher = as_watcher};
    TAILQ_INSERT_TAIL(&room->seats, seat, in_room);
    ++*count_of_role(seat);
    room->bots += session->bot != NULL;
}

void room_remove(struct session *session)
{
    struct seat *seat = session->seat;
    struct room *room = seat->room;
    TAILQ_REMOVE(&room->seats, seat, in_room);
    --*count_of_role(seat);
    room->bots -= session->bot != NULL;
    if (room->ghost == session) {
        room->ghost = NULL;
        room->ghost_result = NULL;
    }
    free(seat);
    session->seat = NULL;
}

void room_set_role(struct seat *seat, bool as_watcher)
{
    seat->is_ready = seat->is_ready && !as_watcher;
    --*count_of_role(seat);
    seat->is_watcher = as_watcher;
    ++*count_of_role(seat);
}

struct session *room_host(const struct room *room)
{
    const struct seat *seat = NULL;
    struct session *first_person = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room) {
        if (seat->session->link)
            return seat->session;
        if (!first_person && !seat->session->bot)
            first_person = seat->session;
    }
    return first_person;
}

const struct deal *room_next_deal(const struct room *room)
{
    return room->ghost ? &room->ghost_result->deal : &room->setup.deal;
}

bool room_has_chosen_board(const struct room *room)
{
    return room->ghost || room->setup.deal.seed[0];
}

// A solve's length grows with cells x (rows + cols). This gives a 4 by 4 ten minutes.
int64_t room_limit_ms(const struct room *room)
{
    if (room->setup.limit_ms)
        return room->setup.limit_ms;
    const struct deal *deal = room_next_deal(room);
    int64_t minutes = 2 + deal->rows * deal->cols * (deal->rows + deal->cols) / 16;
    return minutes * 60000 < LIMIT_MAX_MS ? minutes * 60000 : LIMIT_MAX_MS;
}

void room_broadcast(struct room *room, const struct response *event, enum delivery delivery,
                    const struct session *except)
{
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        if (seat->session != except)
            audience_add(room->runtime, seat->session->link);
    audience_send(room->runtime, event, delivery);
}

void room_announce(struct session *winner, struct response solved)
{
    struct room *room = room_of(winner);
    if (rate_take(&room->solve_rate, solve_limit, room->runtime->now))
        room_broadcast(room, &solved, DELIVERY_EVENT, NULL);
    else
        send_event(room->runtime, winner->link, solved);
}
