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
    room->rooms = rooms;
    room->memory.id = result_draw_id(rooms->runtime);
    LIST_INSERT_HEAD(&rooms->all, room, in_all);
    roll_add(&rooms->roll, &room->in_roll);
    room->name = memory_copy_text(name);
    ascii_fold(room->name);
    char *key = label_key(name);
    index_add(&rooms->by_name, &room->by_name, key);
    free(key);

    rooms->count++;
    TAILQ_INIT(&room->seats);
    room->memory.setup = (struct room_setup){
        .deal = {.rows = BOARD_DEFAULT_SIDE, .cols = BOARD_DEFAULT_SIDE},
        .countdown_ms = DEFAULT_COUNTDOWN_MS,
    };
    tell_observer(room, true);
    return room;
}

void room_destroy(struct rooms *rooms, struct room *room)
{
    alarm_cancel(&room->runtime->alarms, &room->roster_alarm);
    alarm_cancel(&room->runtime->alarms, &room->merge_alarm);
    alarm_cancel(&room->runtime->alarms, &room->next_race_alarm);
    tell_observer(room, false);
    LIST_REMOVE(room, in_all);
    roll_remove(&room->in_roll);
    room_memory_free(&room->memory);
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

static void stop_awaiting(const struct seat *seat)
{
    struct room *room = seat->room;
    if (room->awaited_host != seat)
        return;
    room->awaited_host = NULL;
    alarm_cancel(&room->runtime->alarms, &room->host_alarm);
}

void room_add(struct room *room, struct session *session, bool as_watcher)
{
    struct seat *seat = session->seat = memory_zeroed(sizeof *seat);
    *seat = (struct seat){.room = room, .session = session, .is_watcher = as_watcher};
    if (TAILQ_EMPTY(&room->seats))
        room->address = session->address;
    struct seat *other = NULL;
    TAILQ_FOREACH (other, &room->seats, in_room)
        if (ascii_equal_fold(session_name(other->session), session_name(session)))
            other->has_namesake = seat->has_namesake = true;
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
    stop_awaiting(seat);
    if (seat->has_namesake)
        room_note_names(room);
    free(seat);
    session->seat = NULL;
}

void room_set_role(struct seat *seat, bool as_watcher)
{
    seat->is_ready = seat->is_ready && !as_watcher;
    seat->is_scoreboard = seat->is_scoreboard && as_watcher;
    --*count_of_role(seat);
    seat->is_watcher = as_watcher;
    ++*count_of_role(seat);
}

void room_clear_ready(struct room *room)
{
    struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        seat->is_ready = seat->session->bot != NULL;
}

void room_hand_over(struct seat *seat, struct session *heir)
{
    seat->session->seat = NULL;
    seat->session = heir;
    heir->seat = seat;
    room_note_return(seat);
}

bool room_is_seated_elsewhere(const struct session *session)
{
    const struct session *other = session->player ? LIST_FIRST(&session->player->sessions) : NULL;
    for (; other; other = LIST_NEXT(other, of_player))
        if (other != session && other->link && room_of(other) == room_of(session))
            return true;
    return false;
}

void room_note_return(struct seat *seat)
{
    stop_awaiting(seat);
    if (room_is_owner(seat->room, seat->session) && !room_is_seated_elsewhere(seat->session))
        room_choose_host(seat->room, NULL);
}

void room_inherit_claim(struct seat *seat, struct seat *other)
{
    seat->is_chosen_host |= other->is_chosen_host;
    const struct seat *later = other;
    while (later && later != seat)
        later = TAILQ_NEXT(later, in_room);
    if (later) {
        TAILQ_REMOVE(&seat->room->seats, seat, in_room);
        TAILQ_INSERT_BEFORE(other, seat, in_room);
    }
}

static int compare_names(const void *one, const void *other)
{
    const char *ones = session_name((*(struct seat *const *)one)->session);
    const char *others = session_name((*(struct seat *const *)other)->session);
    for (; *ones && ascii_lower(*ones) == ascii_lower(*others); ones++)
        others++;
    return ascii_lower(*ones) - ascii_lower(*others);
}

void room_note_names(struct room *room)
{
    struct seat *sorted[ROOM_MAX_RACERS + ROOM_MAX_WATCHERS];
    size_t count = 0;
    struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room) {
        seat->has_namesake = false;
        sorted[count++] = seat;
    }
    qsort(sorted, count, sizeof(struct seat *), compare_names);
    for (size_t i = 1; i < count; i++)
        if (compare_names(&sorted[i - 1], &sorted[i]) == 0)
            sorted[i - 1]->has_namesake = sorted[i]->has_namesake = true;
}

const char *room_shown_name(const struct session *session)
{
    if (session->seat && session->seat->is_scoreboard)
        return "A scoreboard";
    return shown_name(session->handle.text, session_name(session),
                      session->seat && session->seat->has_namesake);
}

enum host_claim {
    CLAIM_NONE,
    CLAIM_SCOREBOARD,
    CLAIM_AWAY,
    CLAIM_CONNECTED,
    CLAIM_OWNER_WATCHING,
    CLAIM_OWNER,
    CLAIM_CHOSEN,
};

static enum host_claim claim_of(const struct seat *seat)
{
    if (seat->is_scoreboard)
        return CLAIM_SCOREBOARD;
    if (!seat->session->link)
        return seat->session->bot ? CLAIM_NONE : CLAIM_AWAY;
    if (seat->is_chosen_host)
        return CLAIM_CHOSEN;
    if (!room_is_owner(seat->room, seat->session))
        return CLAIM_CONNECTED;
    return seat->is_watcher ? CLAIM_OWNER_WATCHING : CLAIM_OWNER;
}

struct session *room_host(const struct room *room)
{
    if (room->awaited_host)
        return room->awaited_host->session;
    struct session *host = NULL;
    enum host_claim best = CLAIM_NONE;
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room) {
        if (claim_of(seat) > best) {
            host = seat->session;
            best = claim_of(seat);
        }
    }
    return host;
}

void room_choose_host(struct room *room, const struct seat *chosen)
{
    struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room) {
        seat->is_chosen_host = seat == chosen;
        stop_awaiting(seat);
    }
}

bool room_is_owner(const struct room *room, const struct session *session)
{
    return session->player && digest_equal(&room->memory.owner, &session->player->id);
}

const struct deal *room_next_deal(const struct room *room)
{
    return room->ghost ? &room->ghost_result->deal : &room->memory.setup.deal;
}

bool room_has_chosen_board(const struct room *room)
{
    const struct match *match = &room->memory.match;
    return room->ghost || room->memory.setup.deal.seed[0] ||
           (match_is_under_way(match) && match->is_seed_chosen);
}

// This gives a 4 by 4 ten minutes.
int64_t room_limit_ms(const struct room *room)
{
    if (room->memory.setup.limit_ms)
        return room->memory.setup.limit_ms;
    const struct deal *deal = room_next_deal(room);
    int64_t minutes = 2 + deal_length(deal, 0, deal_stages(deal)) / 16;
    return minutes * 60000 < LIMIT_MAX_MS ? minutes * 60000 : LIMIT_MAX_MS;
}

int64_t room_next_race_ms(const struct room *room)
{
    if (!alarm_is_set(&room->next_race_alarm))
        return 0;
    int64_t left_ms = alarm_time(&room->next_race_alarm) - room->runtime->now;
    return left_ms > 0 ? left_ms : 1;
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
        room_broadcast(room, &solved, DELIVERY_EVENT, winner);
    send_own_solve(room->runtime, winner->link, solved);
}
